// The analyses that this device keeps.

import * as v from "valibot";

import { type Entry, newId, Records } from "../device/records";

const MAX_UNEDITED = 10;

/** As earlier releases kept their only one, and as an export has the one on the board. */
export const SavedStudy = v.object({
  pgn: v.string(),
  path: v.array(v.string()),
  orientation: v.picklist(["white", "black"]),
});
export type SavedStudy = v.InferOutput<typeof SavedStudy>;

export const Analysis = v.object({
  ...SavedStudy.entries,
  title: v.optional(v.string(), ""),
  /** Whether the user has changed the game since it was brought. */
  edited: v.optional(v.boolean(), true),
});
export type Analysis = v.InferOutput<typeof Analysis>;

export const analyses = new Records("analysis-1", Analysis, { count: 100, characters: 1_000_000 });

/** This tab's hold on one analysis. If another tab has the record, the first edit goes to a copy. */
export class AnalysisHandle {
  id: string;
  /** The record's game, when this tab last read or wrote it. */
  private recorded?: string;
  /** The game that this tab last had on the board. */
  private shown?: string;
  private edited: boolean;

  constructor(entry?: Entry<Analysis>) {
    this.id = entry?.id ?? newId();
    this.recorded = entry?.value.pgn;
    this.edited = entry?.value.edited ?? false;
  }

  save(study: SavedStudy, title: string): void {
    const entry = analyses.latest(this.id);
    const isEdit = this.shown !== undefined && this.shown !== study.pgn;
    this.shown = study.pgn;
    if (entry && (analyses.isTaken(entry) || entry.value.pgn !== this.recorded)) {
      if (!isEdit) return;
      this.id = newId();
    }
    this.recorded = study.pgn;
    this.edited ||= isEdit;
    analyses.put(this.id, { ...study, title, edited: this.edited });
    // Games that were only looked at must not crowd out work.
    const unedited = analyses.all.peek().filter(({ value, tab }) => !value.edited && !tab);
    for (const { id } of unedited.slice(MAX_UNEDITED)) analyses.remove(id);
  }

  /** A board with nothing on it needs no record. */
  clear(pgn: string): void {
    if (analyses.isMine(analyses.latest(this.id))) analyses.remove(this.id);
    this.id = newId();
    this.shown = pgn;
  }
}
