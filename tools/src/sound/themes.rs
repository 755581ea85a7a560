//! The six pieces, as notes. `music` arranges them.

use super::music::{Lead, Strain, Theme};

const MAJOR: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];
const LYDIAN: [u8; 7] = [0, 2, 4, 6, 7, 9, 11];
const DORIAN: [u8; 7] = [0, 2, 3, 5, 7, 9, 10];
const MINOR: [u8; 7] = [0, 2, 3, 5, 7, 8, 10];
const PHRYGIAN: [u8; 7] = [0, 1, 3, 5, 7, 8, 10];

/// For the menus.
pub const HARBOUR: Theme = Theme {
    tempo: 90.0,
    key: 45,
    scale: MINOR,
    lead: Lead::Chime,
    strains: [
        Strain(
            "11664455",
            "5--3 2-3- 1--- --34 6--5 4-1- 2--- --0- 5-8- 7-5- 7-6- 5-3- 4-5- 6-87 5--- 2---",
        ),
        Strain(
            "63716475",
            "8--- 6-8- 7--- 5-3- 4--5 7-9- 8--- ---- a-9- 8-6- 8--6 4-6- 7--4 2-4- 5--- ----",
        ),
    ],
    bass: "1-------5-----8-",
    arpeggio: "1.5.8.a.8.5.a.8.",
    drums: ["x.........x.....", "................", "....x.......x..."],
    level: 0.075,
};

pub const SHOALS: Theme = Theme {
    tempo: 120.0,
    key: 38,
    scale: MAJOR,
    lead: Lead::Horn,
    strains: [
        Strain(
            "15641545",
            "1-35 --8- 7-5- --2- 3-68 --a- 9-8- 6--- 1-35 --8- 9-7- 5-7- 8--6 4-68 9--- ----",
        ),
        Strain(
            "64156425",
            "a--8 6-8- 8--6 4-6- 5-8- a-c- 9--- --89 a--8 6-a- b--a 8-6- 9-8- 6-4- 5--- 7-9-",
        ),
    ],
    bass: "1-.1..1-1-.1..8.",
    arpeggio: "1358a8531358a853",
    drums: ["x...x...x...x...", "....x.......x...", "..x...x...x...xx"],
    level: 0.1,
};

pub const REEF: Theme = Theme {
    tempo: 105.0,
    key: 40,
    scale: DORIAN,
    lead: Lead::Pluck,
    strains: [
        Strain(
            "14143741",
            "5.58 .75. 6.4. 6--- 5.58 .9a. 9.8. 6--- 7.a. 7.5. 4.7. 9--7 8.6. 4.23 1--- ----",
        ),
        Strain(
            "37143745",
            "a-.a 9.7. 9-.9 7.4. 8-.5 3.58 6--- 8.9. a-.c a.7. 9-.b 9.7. 8.6. 8.a. 9--- 7-5-",
        ),
    ],
    bass: "1--1..5.1-.8.75.",
    arpeggio: "1.58.5a.1.58.a8.",
    drums: ["x..x..x...x.....", "....x..x....x...", "x.xxx.x.x.xxx.xx"],
    level: 0.1,
};

pub const FORGE: Theme = Theme {
    tempo: 140.0,
    key: 40,
    scale: PHRYGIAN,
    lead: Lead::Horn,
    strains: [
        Strain(
            "11211172",
            "1-12 3-1- 5--- 4-3- 4--2 --6- 5--- ---- 8-89 8-5- 6-5- 3-5- 4--2 0-2- 2--- 1-0-",
        ),
        Strain(
            "46214622",
            "8--- 6-4- 6-8- a--8 9--- 6-9- 8--- 5--- b-a- 8-6- a-9- 8-6- 9--8 6-4- 2-4- 6-9-",
        ),
    ],
    bass: "11.11.1.11.11.8.",
    arpeggio: "1.1.5.1.8.1.5.8.",
    drums: ["x..x..x.x..x..x.", "....x.......x..x", "x.x.x.x.x.x.x.x."],
    level: 0.1,
};

pub const VEIL: Theme = Theme {
    tempo: 100.0,
    key: 41,
    scale: LYDIAN,
    lead: Lead::Chime,
    strains: [
        Strain(
            "12126732",
            "8--- 7-5- 4--- --6- 5-7- 8-a- 9--b ---- a--- 8-6- 9--- 7-4- 7--5 3-5- 4--- 6---",
        ),
        Strain(
            "63726512",
            "a-8- 6--- 7-a- c--- b-9- 7--- 9--6 4--- 6-8- a-d- c--- 9-7- 8--a c-a- b--- 9---",
        ),
    ],
    bass: "1-----1---5-----",
    arpeggio: "159a159a159c159a",
    drums: ["x.....x...x.....", "........x.......", "..x..x....x..x.x"],
    level: 0.09,
};

pub const CORE: Theme = Theme {
    tempo: 150.0,
    key: 36,
    scale: MINOR,
    lead: Lead::Horn,
    strains: [
        Strain(
            "16371645",
            "8--5 8-9- a--8 6--- 7--5 7-a- 9--- 7--- 8--5 8-9- a--d c-a- b--a 8-6- 5-7- 9-c-",
        ),
        Strain(
            "67146755",
            "d--- a-8- e--- b-9- c-a- 8-a- b--- 8--- a-8- a-d- b-9- b-e- c--- --9- c-b- a-9-",
        ),
    ],
    bass: "1.811.811.811.85",
    arpeggio: "8531853185318a85",
    drums: ["x...x...x...x.x.", "....x.......x...", "xxx.xxx.xxx.xxxx"],
    level: 0.1,
};
