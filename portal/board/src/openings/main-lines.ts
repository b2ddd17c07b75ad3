// The openings that the board knows without the hub: an ECO code, a name and the moves.
// Names are spelt as in Lichess's list, so that the two fit together.

const LINES = `
A01|Nimzo-Larsen Attack|b3
A02|Bird Opening|f4
A04|Zukertort Opening|Nf3
A07|King's Indian Attack|Nf3 d5 g3
A09|Réti Opening|Nf3 d5 c4
A09|Réti Opening: Advance Variation|Nf3 d5 c4 d4
A10|English Opening|c4
A15|English Opening: Anglo-Indian Defense|c4 Nf6
A20|English Opening: King's English Variation|c4 e5
A29|English Opening: Reversed Dragon|c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5 Bg2 Nb6 O-O Be7
A30|English Opening: Symmetrical Variation|c4 c5
A37|English Opening: Symmetrical Variation, Two Knights|c4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 Nf3 e6 O-O Nge7
A40|Queen's Pawn Game|d4
A45|Indian Defense|d4 Nf6
A45|Trompowsky Attack|d4 Nf6 Bg5
A56|Benoni Defense|d4 Nf6 c4 c5
A57|Benko Gambit|d4 Nf6 c4 c5 d5 b5
A70|Benoni Defense: Classical Variation|d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6 e4 g6 Nf3
A80|Dutch Defense|d4 f5
A87|Dutch Defense: Leningrad Variation|d4 f5 c4 Nf6 g3 g6 Bg2 Bg7 Nf3 O-O O-O d6
A90|Dutch Defense: Stonewall Variation|d4 f5 c4 Nf6 g3 e6 Bg2 d5 Nf3 c6 O-O Bd6
B00|King's Pawn Game|e4
B01|Scandinavian Defense|e4 d5
B01|Scandinavian Defense: Main Line|e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 c6
B01|Scandinavian Defense: Modern Variation|e4 d5 exd5 Nf6 d4 Nxd5
B02|Alekhine Defense|e4 Nf6
B04|Alekhine Defense: Modern Variation|e4 Nf6 e5 Nd5 d4 d6 Nf3
B06|Modern Defense|e4 g6
B07|Pirc Defense|e4 d6 d4 Nf6 Nc3 g6
B08|Pirc Defense: Classical Variation|e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7 Be2 O-O
B09|Pirc Defense: Austrian Attack|e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3 O-O
B10|Caro-Kann Defense|e4 c6
B11|Caro-Kann Defense: Two Knights Attack|e4 c6 Nc3 d5 Nf3 Bg4 h3 Bxf3 Qxf3 e6
B12|Caro-Kann Defense: Advance Variation|e4 c6 d4 d5 e5
B12|Caro-Kann Defense: Advance Variation, Short Variation|e4 c6 d4 d5 e5 Bf5 Nf3 e6 Be2 c5
B13|Caro-Kann Defense: Exchange Variation|e4 c6 d4 d5 exd5 cxd5 Bd3 Nc6 c3 Nf6
B14|Caro-Kann Defense: Panov Attack|e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6
B19|Caro-Kann Defense: Classical Variation|e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6 h4 h6 Nf3 Nd7
B20|Sicilian Defense|e4 c5
B21|Sicilian Defense: Smith-Morra Gambit|e4 c5 d4 cxd4 c3 dxc3 Nxc3 Nc6
B22|Sicilian Defense: Alapin Variation|e4 c5 c3
B22|Sicilian Defense: Alapin Variation, Main Line|e4 c5 c3 Nf6 e5 Nd5 d4 cxd4 Nf3 Nc6
B25|Sicilian Defense: Closed|e4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 d3 d6
B33|Sicilian Defense: Sveshnikov Variation|e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6 Bg5 a6 Na3 b5
B31|Sicilian Defense: Rossolimo Attack|e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7
B41|Sicilian Defense: Kan Variation|e4 c5 Nf3 e6 d4 cxd4 Nxd4 a6
B44|Sicilian Defense: Taimanov Variation|e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6
B52|Sicilian Defense: Moscow Variation|e4 c5 Nf3 d6 Bb5+ Bd7 Bxd7+ Qxd7
B90|Sicilian Defense: Najdorf Variation|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6
B90|Sicilian Defense: Najdorf Variation, English Attack|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6
B92|Sicilian Defense: Najdorf Variation, Opocensky Variation|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be2 e5 Nb3 Be7
B70|Sicilian Defense: Dragon Variation|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6
B76|Sicilian Defense: Dragon Variation, Yugoslav Attack|e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6
C00|French Defense|e4 e6
C01|French Defense: Exchange Variation|e4 e6 d4 d5 exd5 exd5 Nf3 Nf6
C02|French Defense: Advance Variation|e4 e6 d4 d5 e5
C02|French Defense: Advance Variation, Main Line|e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6 a3
C05|French Defense: Tarrasch Variation|e4 e6 d4 d5 Nd2 Nf6 e5 Nfd7 Bd3 c5 c3 Nc6
C11|French Defense: Steinitz Variation|e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7 f4 c5 Nf3 Nc6 Be3
C15|French Defense: Winawer Variation|e4 e6 d4 d5 Nc3 Bb4
C18|French Defense: Winawer Variation, Advance Variation|e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7
C20|King's Pawn Game|e4 e5
C23|Bishop's Opening|e4 e5 Bc4
C25|Vienna Game|e4 e5 Nc3
C29|Vienna Game: Vienna Gambit|e4 e5 Nc3 Nf6 f4 d5 fxe5 Nxe4 Nf3 Be7
C30|King's Gambit|e4 e5 f4
C36|King's Gambit Accepted: Modern Defense|e4 e5 f4 exf4 Nf3 d5 exd5 Nf6
C40|King's Knight Opening|e4 e5 Nf3
C41|Philidor Defense|e4 e5 Nf3 d6
C42|Petrov's Defense|e4 e5 Nf3 Nf6
C42|Petrov's Defense: Classical Attack|e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5 Bd3
C44|Scotch Game|e4 e5 Nf3 Nc6 d4
C45|Scotch Game: Classical Variation|e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5 Be3 Qf6 c3 Nge7
C45|Scotch Game: Mieses Variation|e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nf6 Nxc6 bxc6 e5 Qe7 Qe2 Nd5 c4
C47|Four Knights Game|e4 e5 Nf3 Nc6 Nc3 Nf6
C50|Italian Game|e4 e5 Nf3 Nc6 Bc4
C50|Italian Game: Giuoco Piano|e4 e5 Nf3 Nc6 Bc4 Bc5
C50|Italian Game: Hungarian Defense|e4 e5 Nf3 Nc6 Bc4 Be7 d4 d6
C54|Italian Game: Giuoco Pianissimo|e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1
C51|Italian Game: Evans Gambit|e4 e5 Nf3 Nc6 Bc4 Bc5 b4
C55|Italian Game: Two Knights Defense|e4 e5 Nf3 Nc6 Bc4 Nf6
C55|Italian Game: Two Knights Defense, Modern Line|e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7 O-O O-O Re1 d6
C58|Italian Game: Two Knights Defense, Polerio Defense|e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Na5 Bb5+ c6
C60|Ruy Lopez|e4 e5 Nf3 Nc6 Bb5
C65|Ruy Lopez: Berlin Defense|e4 e5 Nf3 Nc6 Bb5 Nf6
C67|Ruy Lopez: Berlin Defense, Berlin Wall|e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8
C70|Ruy Lopez: Morphy Defense|e4 e5 Nf3 Nc6 Bb5 a6
C68|Ruy Lopez: Exchange Variation|e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6
C80|Ruy Lopez: Open|e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Nxe4 d4 b5 Bb3 d5 dxe5 Be6
C92|Ruy Lopez: Closed|e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3
C89|Ruy Lopez: Marshall Attack|e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5
D00|Queen's Pawn Game|d4 d5
D02|Queen's Pawn Game: London System|d4 d5 Nf3 Nf6 Bf4
D02|Queen's Pawn Game: London System, Main Line|d4 d5 Nf3 Nf6 Bf4 c5 e3 Nc6 Nbd2 e6 c3 Bd6 Bg3 O-O Bd3
D06|Queen's Gambit|d4 d5 c4
D10|Slav Defense|d4 d5 c4 c6
D17|Slav Defense: Czech Variation|d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5
D13|Slav Defense: Exchange Variation|d4 d5 c4 c6 cxd5 cxd5 Nc3 Nf6 Nf3 Nc6
D20|Queen's Gambit Accepted|d4 d5 c4 dxc4
D27|Queen's Gambit Accepted: Classical Defense|d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5 O-O a6
D30|Queen's Gambit Declined|d4 d5 c4 e6
D35|Queen's Gambit Declined: Exchange Variation|d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3
D58|Queen's Gambit Declined: Tartakower Defense|d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6
D32|Tarrasch Defense|d4 d5 c4 e6 Nc3 c5
D43|Semi-Slav Defense|d4 d5 c4 c6 Nf3 Nf6 Nc3 e6
D47|Semi-Slav Defense: Meran Variation|d4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7 Bd3 dxc4 Bxc4 b5
D80|Grünfeld Defense|d4 Nf6 c4 g6 Nc3 d5
D85|Grünfeld Defense: Exchange Variation|d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7
E00|Catalan Opening|d4 Nf6 c4 e6 g3
E05|Catalan Opening: Open Defense|d4 Nf6 c4 e6 g3 d5 Bg2 Be7 Nf3 O-O O-O dxc4 Qc2 a6
E11|Bogo-Indian Defense|d4 Nf6 c4 e6 Nf3 Bb4+
E12|Queen's Indian Defense|d4 Nf6 c4 e6 Nf3 b6
E20|Nimzo-Indian Defense|d4 Nf6 c4 e6 Nc3 Bb4
E32|Nimzo-Indian Defense: Classical Variation|d4 Nf6 c4 e6 Nc3 Bb4 Qc2 O-O a3 Bxc3+ Qxc3 b6
E53|Nimzo-Indian Defense: Rubinstein System|d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5 O-O
E61|King's Indian Defense|d4 Nf6 c4 g6 Nc3 Bg7
E62|King's Indian Defense: Fianchetto Variation|d4 Nf6 c4 g6 Nc3 Bg7 Nf3 O-O g3 d6 Bg2 Nc6
E97|King's Indian Defense: Mar del Plata Variation|d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7
E81|King's Indian Defense: Sämisch Variation|d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f3 O-O Be3 c5
`;

export const MAIN_LINES = LINES.trim()
  .split("\n")
  .map((line) => {
    const [eco = "", name = "", sans = ""] = line.split("|");
    return { eco, name, sans: sans.split(" ") };
  });

/** Those that are one click away, in the order shown. */
export const FEATURED = [
  "Italian Game",
  "Ruy Lopez",
  "Scotch Game",
  "Sicilian Defense",
  "French Defense",
  "Caro-Kann Defense",
  "Queen's Gambit",
  "Queen's Pawn Game: London System",
  "Slav Defense",
  "King's Indian Defense",
  "Nimzo-Indian Defense",
  "English Opening",
];
