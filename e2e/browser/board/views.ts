// Every view of the board, with what a double click and a second tab must not do to it.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import type { Puzzle } from "../../../portal/board/src/puzzles/wire.ts";
import { inspect } from "../support/browser.ts";
import { dropFile, gameOf, jobIs } from "./season.ts";
import { bring, choose, click, doubleClick, hasMoves, play, see, shows, sitDown, tab, type, undoDeletion } from "./steps.ts";
import { answer, figure, heading, myTurn } from "./training.ts";

export interface Scene {
  /** A tab of a new browser, at the view's address. */
  page: Page;
  /** Opens another tab of that browser, at the view's address unless given one. */
  openTab: (address?: string) => Promise<Page>;
  openBrowser: () => Promise<Page>;
  /** The frames and requests that `page` has sent, by type or path. */
  sent: (kind: string) => number;
  /** The setup link of a new token. */
  member: (name: string) => string;
  /** An address that gives this text. */
  serve: (text: string) => Promise<string>;
  puzzle: (path: string) => Promise<Puzzle>;
  wrongMove: (puzzle: Puzzle) => Promise<string>;
}

export interface View {
  /** The tabs that lead to it. */
  tabs: string[];
  fragment: string;
  doubleClicks(scene: Scene): Promise<void>;
  /** Goes on from where `doubleClicks` has left the page. */
  twoTabs(scene: Scene): Promise<void>;
}

const OTHER_TAB = "This game is open in another tab";
const BLUNDER = '[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5';

const isGone = (page: Page, text: string): Promise<void> =>
  page.locator(".panel").getByText(text).first().waitFor({ state: "detached" });

/** A double click only asks, and the button that confirms is not where the pointer is. */
async function confirmTwice(page: Page, name: string): Promise<void> {
  const asking = await page.getByRole("button", { name, exact: true }).boundingBox();
  await doubleClick(page, name);
  const confirming = await page.getByRole("button", { name: `${name}?` }).boundingBox();
  assert.ok(asking && confirming && confirming.y >= asking.y + asking.height);
  await doubleClick(page, `${name}?`);
}

let friend: Page;

export const VIEWS: View[] = [
  {
    tabs: ["Analyse"],
    fragment: "analyse",
    async doubleClicks({ page }) {
      await type(page, "e4", "e5", "Nf3", "Nc6");
      await doubleClick(page, "Delete from this move");
      await hasMoves(page, "e4 e5 Nf3");
      await doubleClick(page, "Previous move");
      await shows(page, "rnbqkbnr/pppppppp/8/8/4P3");
      await doubleClick(page, "New");
      await doubleClick(page, "Earlier analyses");
      await doubleClick(page, "Delete the analysis of 1.e4 e5 2.Nf3");
      await inspect(page, "analyses-deleted");
      await undoDeletion(page);
      await doubleClick(page, /^1\.e4 e5 2\.Nf3/);
      await hasMoves(page, "e4 e5 Nf3");
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      await hasMoves(second, "e4 e5 Nf3");
      await second.keyboard.press("End");
      await type(second, "d6");
      await page.reload();
      await hasMoves(page, "e4 e5 Nf3");
      await page.keyboard.press("End");
      await type(page, "Nf6");
      await second.reload();
      await hasMoves(second, "e4 e5 Nf3 d6");
      await click(second, "Earlier analyses");
      await see(second, "1.e4 e5 2.Nf3 Nf6");
    },
  },
  {
    tabs: ["Review"],
    fragment: "review",
    async doubleClicks({ page, sent }) {
      for (const moves of ["1. d4 d5", BLUNDER]) {
        await bring(page, moves);
        await doubleClick(page, "Review this game");
        await see(page, "Reviewed by Outpost");
      }
      assert.equal(sent("review.run"), 2);
      await doubleClick(page, "Reviews");
      await doubleClick(page, "Delete the review of Ann – Bo");
      assert.equal(await page.locator("dialog .games li").count(), 1);
      await undoDeletion(page);
      await doubleClick(page, /^Ann – Bo/);
      await see(page, "Reviewed by Outpost");
    },
    async twoTabs({ page, openTab }) {
      await type(page, "a3");
      const second = await openTab();
      await bring(second, '[White "Cy"]\n\n1. c4 c5');
      await click(second, "Review this game");
      await see(second, "Reviewed by Outpost");
      await page.reload();
      await see(page, "1.a3");
      await click(page, "Reviews");
      assert.equal(await page.locator("dialog .games li").count(), 3);
    },
  },
  {
    tabs: ["Library", "Jobs"],
    fragment: "library",
    async doubleClicks({ page }) {
      await dropFile(page, "Round 1.pgn", gameOf("Ann", "Bo", "2025.01.01", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 0-1"));
      await doubleClick(page, "Start");
      await jobIs(page, "Done");
      await doubleClick(page, "Make a link");
      await confirmTwice(page, "Withdraw the link");
      await see(page, "Make a link");
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      await jobIs(second, "Done");
      assert.equal(await second.locator(".jobs li").count(), 1);
      await tab(second, /^Round 1/);
      const links = [];
      for (const each of [page, second]) await see(each, "Make a link");
      for (const each of [page, second]) {
        await click(each, "Make a link");
        links.push(await each.getByRole("textbox", { name: "Link to this job" }).inputValue());
      }
      assert.equal(links[0], links[1]);
    },
  },
  {
    tabs: ["Library", "Games"],
    fragment: "library=games",
    async doubleClicks({ page }) {
      await page.getByRole("link", { name: /^Ann – Bo/ }).dblclick({ delay: 40 });
      await see(page, "Reviewed by");
      await page.goBack();
      await see(page, "1 game, latest first");
    },
    async twoTabs({ page, openTab }) {
      await choose(page, { Result: "Drawn" });
      await see(await openTab(), "1 game, latest first");
      await page.reload();
      await see(page, "No games are found.");
    },
  },
  {
    tabs: ["Library", "Report"],
    fragment: "library=report&player=Ann",
    async doubleClicks({ page }) {
      await doubleClick(page, "2025-01-01");
      await page.locator(".sources").waitFor();
      await doubleClick(page, "Train these positions");
      await figure(page, "Puzzles", 1);
    },
    async twoTabs({ page, openTab }) {
      await click(page, "Train 1 mistake");
      await answer(page, "Qxf7#");
      const second = await openTab();
      await click(second, "Train these positions");
      await see(second, "All done. The next is due tomorrow.");
    },
  },
  {
    tabs: ["Play"],
    fragment: "play",
    async doubleClicks({ page }) {
      await choose(page, { Opponent: "Two players on this device", Clock: "5 min" });
      await doubleClick(page, "Start game");
      await type(page, "e4", "e5", "Nf3");
      await doubleClick(page, "Take back");
      await confirmTwice(page, "Resign");
      await heading(page, "Black wins by resignation");
      await hasMoves(page, "e4 e5");
      await doubleClick(page, "Rematch");
      await heading(page, "White to move");
    },
    async twoTabs({ page, openTab }) {
      await type(page, "f3", "e5");
      const second = await openTab();
      await see(second, OTHER_TAB);
      await inspect(second, "play-other-tab");
      await click(second, "Play here");
      await see(page, OTHER_TAB);
      await type(second, "g4", "Qh4");
      await page.clock.fastForward("06:00");
      await page.reload();
      for (const each of [page, second]) await heading(each, "Black wins by checkmate");
      await click(page, "New game");
      assert.deepEqual(
        (await page.locator(".games small").allTextContents()).map((text) => text.split(" · ")[0]),
        ["Black wins by checkmate", "Black wins by resignation"],
      );
    },
  },
  {
    tabs: ["Friend", "Invite"],
    fragment: "friend",
    async doubleClicks({ page, openBrowser, sent }) {
      friend = await openBrowser();
      await sitDown(page, friend, "10 min", doubleClick);
      assert.equal(sent("room.create"), 1);
      await play(page, "e4");
      await play(friend, "e5");
      await doubleClick(page, "Offer a draw");
      await doubleClick(friend, "Decline");
      await see(page, "Your friend declined the draw offer.");
      await confirmTwice(friend, "Resign");
      await heading(page, "White wins by resignation");
      await doubleClick(page, "Rematch");
      await doubleClick(friend, "Accept the rematch");
      await play(friend, "d4");
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab(page.url());
      await see(second, OTHER_TAB);
      await play(page, "d5");
      await click(second, "Play here");
      await see(page, OTHER_TAB);
      await play(friend, "c4");
      await play(second, "e6");
      await hasMoves(friend, "d4 d5 c4 e6");
      await second.close();
      await play(friend, "Nc3");
      await play(page, "Nf6");
      await hasMoves(friend, "d4 d5 c4 e6 Nc3 Nf6");
    },
  },
  {
    tabs: ["Friend", "Rated"],
    fragment: "friend=rated",
    async doubleClicks({ page, openBrowser, member }) {
      friend = await openBrowser();
      for (const [each, name] of [[page, "Ann"], [friend, "Bo"]] as const) {
        await each.goto(member(name));
        await tab(each, "Friend");
        await tab(each, "Rated");
      }
      await doubleClick(page, "Seek a game");
      await see(page, "Waiting for an opponent…");
      await doubleClick(friend, /^Play Ann/);
      await see(page, /^(Your move|White to move)$/);
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      await click(second, "Go to your game");
      await see(second, OTHER_TAB);
      await click(page, "Abort");
      await heading(friend, "Game aborted");
    },
  },
  {
    tabs: ["Friend", "Live"],
    fragment: "friend=live",
    async doubleClicks({ page, serve }) {
      await page.getByLabel("Lichess broadcast or PGN address").fill(await serve(BLUNDER));
      await doubleClick(page, "Follow");
      await page.getByRole("link", { name: /^Ann – Bo/ }).dblclick({ delay: 40 });
      await heading(page, "In progress");
      await page.goBack();
      await heading(page, "All boards");
    },
    async twoTabs({ page, openTab }) {
      await see(await openTab(page.url()), "Ann – Bo");
    },
  },
  {
    tabs: ["Puzzles", "Daily"],
    fragment: "puzzles=daily&date=2025-01-10",
    async doubleClicks({ page }) {
      await myTurn(page);
      await doubleClick(page, "Hint");
      await doubleClick(page, "Archive");
      await doubleClick(page, "Close");
      await figure(page, "Tries left", 3);
    },
    async twoTabs({ page, openTab, puzzle, wrongMove }) {
      const second = await openTab();
      await myTurn(second);
      await answer(page, await wrongMove(await puzzle("daily/2025-01-10")));
      await figure(second, "Tries left", 2);
      await doubleClick(second, "Solution");
      for (const each of [page, second]) await heading(each, "Not solved");
    },
  },
  {
    tabs: ["Puzzles", "Rated"],
    fragment: "puzzles=rated",
    async doubleClicks({ page, sent }) {
      await doubleClick(page, "Solution");
      await heading(page, "Not solved");
      await doubleClick(page, "Next puzzle");
      await myTurn(page);
      await figure(page, "Played", 1);
      assert.equal(sent("/api/puzzles"), 2);
    },
    async twoTabs({ page, openTab, puzzle }) {
      const address = `${page.url()}&id=${(await puzzle("daily/2025-01-10")).id}`;
      // The puzzle that was played is drawn at random, and may be this one.
      await page.evaluate(() => localStorage.removeItem("outpost.training-1.rated"));
      await page.goto(address.replace("#", "?afresh#"));
      const second = await openTab(address);
      await myTurn(second);
      await click(page, "Solution");
      await figure(second, "Played", 1);
      await click(second, "Solution");
      await heading(second, "Not solved");
      await figure(second, "Played", 1);
    },
  },
  {
    tabs: ["Puzzles", "Rush"],
    fragment: "puzzles=rush",
    async doubleClicks({ page, sent }) {
      await doubleClick(page, "3 minutes");
      await myTurn(page);
      await confirmTwice(page, "End the rush");
      await heading(page, "You ended the rush");
      assert.equal(sent("/api/puzzles/rush"), 1);
    },
    async twoTabs({ page, openTab }) {
      await click(page, "5 minutes");
      const second = await openTab();
      for (const button of ["3 minutes", "End the rush", "End the rush?"]) await click(second, button);
      await heading(second, "You ended the rush");
      await myTurn(page);
    },
  },
  {
    tabs: ["Puzzles", "Mistakes"],
    fragment: "puzzles=mistakes",
    async doubleClicks({ page }) {
      await doubleClick(page, "Review a game");
      await bring(page, BLUNDER);
      await click(page, "Review this game");
      await doubleClick(page, "Train");
      await doubleClick(page, "White");
      await doubleClick(page, "Train 1 mistake");
      await confirmTwice(page, "Remove");
      await heading(page, "Your mistakes");
      await undoDeletion(page);
      await figure(page, "Puzzles", 1);
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      await click(second, "Train 1 mistake");
      await answer(second, "Qxf7#");
      await see(page, "All done. The next is due tomorrow.");
    },
  },
  {
    tabs: ["Puzzles", "Solver"],
    fragment: "puzzles=solver",
    async doubleClicks({ page, sent }) {
      await page.getByLabel("Position (FEN)").fill("8/5P1k/5K2/8/8/8/8/8 w - - 0 1");
      await doubleClick(page, "Solve");
      await heading(page, "Proved: one solution");
      assert.equal(sent("/api/puzzles/solve"), 1);
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      await tab(second, "Mate in 2");
      await shows(second, "kbK5");
      await page.reload();
      await shows(page, "8/5P1k");
    },
  },
  {
    tabs: ["Openings", "Explore"],
    fragment: "openings=explore",
    async doubleClicks({ page }) {
      await doubleClick(page, "French Defense");
      await heading(page, "C00 French Defense");
      await doubleClick(page, "Analyse");
      await hasMoves(page, "e4 e6");
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      for (const button of ["Slav Defense", "Analyse"]) await click(second, button);
      await hasMoves(second, "d4 d5 c4 c6");
      await page.reload();
      await hasMoves(page, "e4 e6");
    },
  },
  {
    tabs: ["Openings", "Drills"],
    fragment: "openings=drills",
    async doubleClicks({ page }) {
      for (const button of ["Choose an opening", "Scotch Game", "Drill as White", "Stop"]) await doubleClick(page, button);
      await confirmTwice(page, "Remove");
      await isGone(page, "Scotch Game");
      await undoDeletion(page);
      await see(page, "Drill 2 due lines");
      await click(page, "Remove");
      await inspect(page, "drills-confirm");
    },
    async twoTabs({ page, openTab }) {
      const second = await openTab();
      for (const button of ["Choose an opening", "Slav Defense", "Drill as Black", "Stop"]) await click(second, button);
      for (const each of [page, second]) for (const set of ["Scotch Game", "Slav Defense"]) await see(each, set);
    },
  },
];
