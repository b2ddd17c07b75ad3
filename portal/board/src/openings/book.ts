// Named openings as a graph of positions, so that a transposition finds its name.

import type { Chess } from "chessops/chess";
import type { Color } from "chessops/types";

import { advance, type Node } from "../chess/game";
import { legalMove, legalMoves, readMove, spell } from "../chess/notation";
import { fenOf, placementOf, positionOf, STANDARD } from "../chess/position";
import { folded, wordsOf } from "../words";
import { MAIN_LINES } from "./main-lines";

const MAX_DRILL_LINES = 12;
const MAX_DRILL_PLIES = 24;

export interface Opening {
  eco: string;
  /** Such as "Ruy Lopez: Berlin Defense". */
  name: string;
  /** From the standard start. */
  moves: string[];
}

interface Place {
  /** Its FEN without the counters. */
  key: string;
  opening?: Opening;
  edges: Map<string, Edge>;
}

interface Edge {
  uci: string;
  to: Place;
  /** The named lines that make this move, and the shortest of them. */
  lines: number;
  shortest: Opening;
  /** Whether one of them is built in. */
  main: boolean;
}

export interface Continuation {
  node: Node;
  /** The name that it has or leads to. */
  opening?: Opening;
  /** None if it only transposes. */
  lines: number;
}

export const familyOf = ({ name }: Opening): string => name.split(":")[0] ?? name;

/** A line from the standard start, from SAN to UCI. */
export function movesOf(sans: readonly string[]): string[] {
  const position = positionOf(STANDARD.fen);
  return sans.map((san) => {
    const move = readMove(position, san);
    const uci = spell(position, move, false);
    position.play(move);
    return uci;
  });
}

export const builtInOpenings = (): Opening[] =>
  MAIN_LINES.map(({ eco, name, sans }) => ({ eco, name, moves: movesOf(sans) }));

/** The list has no figures for popularity, so built-in lines come first, and then moves with more names. */
const byStanding = (a: Edge, b: Edge): number => Number(b.main) - Number(a.main) || b.lines - a.lines;

/** With one spelling of "defence" and "centre". */
const termsOf = (text: string): string[] =>
  wordsOf(folded(text).replaceAll("defenc", "defens").replaceAll("centre", "center"));

/** Other names and spellings, by a part of the listed name. */
const OTHER_NAMES = Object.entries({
  "Ruy Lopez": "Spanish Game Opening",
  Petrov: "Petroff's Russian Game",
  "Russian Game": "Petroff's Petrov's Defense",
  Benko: "Volga",
  Scandinavian: "Center Counter",
  Alekhine: "Alekhine's Aljechin",
  Philidor: "Philidor's",
  "Bird Opening": "Bird's",
  Grünfeld: "Gruenfeld",
  Sämisch: "Saemisch",
  "Lasker-Pelikan": "Sveshnikov",
  "Queen's Gambit Accepted": "QGA",
  "Queen's Gambit Declined": "QGD",
  "King's Indian Defense": "KID",
});

const otherNamesOf = (name: string): string[] =>
  OTHER_NAMES.flatMap(([listed, others]) => (name.includes(listed) ? termsOf(others) : []));

export class Book {
  /** One for each named position, the shortest lines first. */
  readonly openings: Opening[];
  private readonly start: Place = { key: placementOf(STANDARD.fen), edges: new Map() };
  private readonly places = new Map([[this.start.key, this.start]]);
  private index?: { opening: Opening; words: string[] }[];

  /** Where both name a position, the imported name stands. */
  constructor(builtIn: readonly Opening[], imported: readonly Opening[] = []) {
    const positions = new Map([[this.start, positionOf(STANDARD.fen)]]);
    for (const opening of builtIn) this.add(opening, true, positions);
    for (const opening of imported) this.add(opening, false, positions);
    this.openings = [...this.places.values()]
      .flatMap(({ opening }) => opening ?? [])
      .sort((a, b) => a.moves.length - b.moves.length);
  }

  /** The name of the last of these positions that has one. */
  nameOf(line: readonly Pick<Node, "fen">[]): Opening | undefined {
    return line.map(({ fen }) => this.placeOf(fen)?.opening).findLast(Boolean);
  }

  /** Whether a built-in line makes this move. */
  isMainMove(fen: string, uci: string): boolean {
    return this.placeOf(fen)?.edges.get(uci)?.main ?? false;
  }

  /** The moves that stay in the book or come back to it. */
  continuations(fen: string): Continuation[] {
    const position = positionOf(fen);
    const edges = [...(this.placeOf(fen)?.edges.values() ?? [])].sort(byStanding);
    const known = legalMoves(position).flatMap((move) => {
      const node = advance(position.clone(), move, false);
      const [place, edge] = [this.placeOf(node.fen), edges.find(({ uci }) => uci === node.uci)];
      if (!place || place === this.start) return [];
      const opening = place.opening ?? (edge ?? [...place.edges.values()].sort(byStanding)[0])?.shortest;
      return { node, opening, lines: edge?.lines ?? 0, rank: edge ? edges.indexOf(edge) : edges.length };
    });
    return known.sort((a, b) => a.rank - b.rank);
  }

  /** Those whose code or name has a word that starts with each word of `text`. Plain names come first. */
  search(text: string): Opening[] {
    const wanted = termsOf(text);
    this.index ??= this.openings
      .map((opening) => ({ opening, words: termsOf(`${opening.eco} ${opening.name}`) }))
      .sort((a, b) => a.words.length - b.words.length)
      .map(({ opening, words }) => ({ opening, words: [...words, ...otherNamesOf(opening.name)] }));
    const found = this.index.filter(({ words }) =>
      wanted.every((start) => words.some((word) => word.startsWith(start))),
    );
    return wanted.length > 0 ? found.map(({ opening }) => opening) : [];
  }

  /**
   * Lines to learn as `side`, which begin with `stem`, whose last position is `fen`. That side has one
   * move in each position, the other its main replies, and each line ends with a move of that side.
   * Outside the built-in lines, that side makes only the moves that `allows` agrees to.
   */
  repertoire(
    stem: readonly string[],
    fen: string,
    side: Color,
    allows: (placement: string, uci: string) => boolean = () => true,
  ): string[][] {
    const isOwn = (ply: number): boolean => (ply % 2 === 0) === (side === "white");
    const lines: string[][] = [];
    const forks: { moves: string[]; edge: Edge }[] = [];
    const follow = (moves: string[], from?: Place): void => {
      for (let place = from; place && moves.length < MAX_DRILL_PLIES;) {
        const { key, edges }: Place = place;
        const choices = [...edges.values()].sort(byStanding);
        const edge = isOwn(moves.length) ? choices.find(({ main, uci }) => main || allows(key, uci)) : choices[0];
        if (!edge) break;
        if (!isOwn(moves.length))
          forks.push(...choices.slice(1).map((other) => ({ moves: [...moves, other.uci], edge: other })));
        moves.push(edge.uci);
        place = edge.to;
      }
      const line = isOwn(moves.length - 1) ? moves : moves.slice(0, -1);
      const isNew = !lines.some((other) => line.every((uci, ply) => uci === other[ply]));
      if (line.length > 0 && isNew) lines.push(line);
    };
    follow([...stem], this.placeOf(fen));
    while (lines.length < MAX_DRILL_LINES) {
      const fork = forks.sort((a, b) => byStanding(a.edge, b.edge)).shift();
      if (!fork) break;
      follow(fork.moves, fork.edge.to);
    }
    return lines;
  }

  private placeOf(fen: string): Place | undefined {
    return this.places.get(placementOf(fen));
  }

  private add(opening: Opening, main: boolean, positions: Map<Place, Chess>): void {
    let place = this.start;
    for (const uci of opening.moves) {
      let edge = place.edges.get(uci);
      if (!edge) {
        const to = this.after(positions.get(place), uci, positions);
        if (!to) return;
        place.edges.set(uci, (edge = { uci, to, lines: 0, shortest: opening, main }));
      }
      edge.lines += 1;
      if (opening.moves.length < edge.shortest.moves.length) edge.shortest = opening;
      place = edge.to;
    }
    place.opening = opening;
  }

  private after(before: Chess | undefined, uci: string, positions: Map<Place, Chess>): Place | undefined {
    const move = before && legalMove(before, uci);
    if (!move) return undefined;
    const position = before.clone();
    position.play(move);
    const key = placementOf(fenOf(position));
    const place = this.places.get(key) ?? { key, edges: new Map() };
    this.places.set(key, place);
    positions.set(place, position);
    return place;
  }
}
