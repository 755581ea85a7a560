//! Meteor Blaster's levels, ranks and records.
