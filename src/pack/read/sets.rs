//! The sets of pieces that have names.

use crate::pack::Lattice;

pub(super) struct Set {
    pub name: &'static str,
    pub lattice: Lattice,
    pub is_one_sided: bool,
    pub is_unlimited: bool,
    /// It starts on its second line.
    pub picture: &'static str,
}

const fn set(name: &'static str, lattice: Lattice, picture: &'static str) -> Set {
    Set { name, lattice, is_one_sided: false, is_unlimited: false, picture }
}

pub(super) const SETS: [Set; 7] = [
    Set { is_unlimited: true, ..set("dominoes", Lattice::Square, "\nD D") },
    set("tetrominoes", Lattice::Square, TETROMINOES),
    set("pentominoes", Lattice::Square, PENTOMINOES),
    Set { is_one_sided: true, ..set("one-sided-pentominoes", Lattice::Square, ONE_SIDED) },
    set("soma", Lattice::Cube, SOMA),
    set("tetrahexes", Lattice::Hex, TETRAHEXES),
    set("hexiamonds", Lattice::Triangle, HEXIAMONDS),
];

const TETROMINOES: &str = "
IIII  LLL  OO   SS  TTT
      L    OO  SS    T";

const PENTOMINOES: &str = "
 FF  IIIII  LLLL  NN    PPP  TTT  U U  V    W     X   YYYY  ZZ
FF          L      NNN  PP    T   UUU  V    WW   XXX   Y     Z
 F                            T        VVV   WW   X          ZZ";

/// A mirror image has the small letter.
const ONE_SIDED: &str = "
 FF  ff   IIIII  LLLL  llll  NN      nn  PPP  ppp  TTT  U U  V    W     X   YYYY  yyyy  ZZ    zz
FF    ff         L        l   NNN  nnn   PP    pp   T   UUU  V    WW   XXX   Y      y    Z    z
 F    f                                             T        VVV   WW   X                ZZ  zz";

const SOMA: &str = "
VV LLL TTT ZZ. AA BB PP | .. ... ... ... .A .. P.
V. L.. .T. .ZZ A. B. P. | .. ... ... ... .. B. ..";

const TETRAHEXES: &str = "
A A A A   B B B   C C C   D D   E E     F   F   G
           B           C   D D     E E   F F     G G
                                                G";

const HEXIAMONDS: &str = "
AAAAAA  BBBBB   CCCCC   DDDD  EEEE  FFFF  GGGG  HHH   III      JJJJJ   KKKK    LLL
        B         C     DD    E E    FF     GG  HHH     III     J         KK   LLL";
