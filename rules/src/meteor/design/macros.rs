//! Declare a type together with its reader and its schema.
//!
//! A field is `name: Type = "default as RON", limits;`. One with no default is required, unless its
//! type can be empty. Its doc comment is also its tooltip, and its line in the manual.

/// A field's name and limits.
macro_rules! slot {
    ($field:ident $(, $limits:expr)?) => {
        $crate::meteor::design::read::Slot {
            name: stringify!($field).trim_start_matches("r#"),
            limits: None$(.or(Some($limits)))?,
        }
    };
}

macro_rules! field_info {
    ($($help:literal)+, $field:ident: $type:ty $(= $default:literal)? $(, $limits:expr)?) => {
        $crate::meteor::design::schema::FieldInfo {
            name: slot!($field).name,
            help: concat!($($help),+).trim(),
            default: concat!($($default)?),
            is_required: concat!($($default)?).is_empty()
                && !<$type as $crate::meteor::design::read::Read>::IS_OPTIONAL,
            schema: || <$type as $crate::meteor::design::read::Read>::schema(
                &slot!($field $(, $limits)?)
            ),
        }
    };
}

/// A struct that is written `(name: value, ...)`. The fields after `with` are worked out, not read.
macro_rules! group {
    (
        $(#[doc = $doc:literal])*
        pub struct $name:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty $(= $default:literal)? $(, $limits:expr)?;
        )*}
        $(with {$($(#[doc = $extra_doc:literal])* $extra:ident: $extra_type:ty;)*})?
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $($($(#[doc = $extra_doc])* pub $extra: $extra_type,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: $crate::meteor::design::read::initial(concat!($($default)?)),)*
                    $($($extra: Default::default(),)*)?
                }
            }
        }

        impl $crate::meteor::design::read::Group for $name {
            const NAME: &'static str = stringify!($name);

            fn fields() -> Vec<$crate::meteor::design::schema::FieldInfo> {
                vec![$(field_info!($($help)+, $field: $type $(= $default)? $(, $limits)?)),*]
            }

            fn read_field(
                &mut self,
                name: &str,
                node: &$crate::ron_syntax::Node,
                reader: &mut $crate::meteor::design::reader::Reader,
            ) {
                $(if name == slot!($field).name {
                    let slot = slot!($field $(, $limits)?);
                    $crate::meteor::design::read::Read::read(&mut self.$field, node, &slot, reader);
                })*
            }
        }
    };
}

/// An enum whose variants are written `Name` or `Name(..)`. A variant has fields of its own, or
/// those of a group. The `plain` one is written without its name. The first is the default.
macro_rules! choice {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:ident),*)])?
        pub enum $name:ident $(, plain $plain:ident)? {$(
            $(#[doc = $variant_help:literal])+
            $variant:ident $(($group:ty))? $({$(
                $field:ident: $type:ty $(= $default:literal)? $(, $limits:expr)?;
            )*})?,
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq $($(, $derive)*)?)]
        pub enum $name {$(
            $(#[doc = $variant_help])+
            $variant $((Box<$group>))? $({$($field: $type,)*})?,
        )*}

        impl Default for $name {
            fn default() -> Self {
                let all: &[fn() -> Self] = &[$(
                    || Self::$variant $((Box::<$group>::default()))? $({$(
                        $field: $crate::meteor::design::read::initial(concat!($($default)?)),
                    )*})?,
                )*];
                all[0]()
            }
        }

        impl $name {
            pub fn variants() -> Vec<$crate::meteor::design::schema::VariantInfo> {
                let plain = concat!($(stringify!($plain))?);
                vec![$($crate::meteor::design::schema::VariantInfo {
                    name: stringify!($variant),
                    help: concat!($($variant_help),+).trim(),
                    fields: [
                        vec![$($(field_info!("", $field: $type $(= $default)? $(, $limits)?)),*)?],
                        $(<$group as $crate::meteor::design::read::Group>::fields())?
                    ].concat(),
                    is_plain: stringify!($variant) == plain,
                }),*]
            }
        }

        impl $crate::meteor::design::read::Read for $name {
            fn read(
                &mut self,
                node: &$crate::ron_syntax::Node,
                slot: &$crate::meteor::design::read::Slot,
                reader: &mut $crate::meteor::design::reader::Reader,
            ) {
                use $crate::meteor::design::read;
                static VARIANTS: std::sync::LazyLock<
                    Vec<$crate::meteor::design::schema::VariantInfo>,
                > = std::sync::LazyLock::new($name::variants);
                let Some((name, _given)) = read::variant(node, &VARIANTS, slot, reader) else {
                    return;
                };
                $(if name == stringify!($variant) {
                    *self = Self::$variant $((Box::new(match _given.is_empty() {
                        true => <$group>::default(),
                        false => <$group as read::Read>::from_node(node, slot, reader),
                    })))? $({$(
                        $field: {
                            let mut slot_of_field = slot!($field $(, $limits)?);
                            match _given.iter().find(|(name, _)| *name == slot_of_field.name) {
                                Some((_, value)) => {
                                    if std::ptr::eq(*value, node) {
                                        slot_of_field.name = slot.name;
                                    }
                                    read::Read::from_node(value, &slot_of_field, reader)
                                }
                                None => read::initial(concat!($($default)?)),
                            }
                        },
                    )*})?;
                })*
            }

            fn schema(_: &$crate::meteor::design::read::Slot) -> $crate::meteor::design::schema::Schema {
                $crate::meteor::design::schema::Schema::Choice(stringify!($name), Self::variants)
            }
        }
    };
}

pub(super) use {choice, field_info, group, slot};
