import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { inspect, launch, needsChromium } from "../support/browser.ts";
import { Machine } from "../support/programs.ts";
import { bring, centre, choose, click, downloaded, drag, hasMoves, linesOf, see, shows, tap, type, visit } from "./steps.ts";

const pgn = (white: string, black: string, moves: string): string =>
  `[White "${white}"]\n[Black "${black}"]\n\n${moves} *\n\n`;

/** Answers for a site, which the browser cannot reach. */
async function standIn(page: Page, address: string, body: string, status = 200): Promise<void> {
  await page.route(`${address}*`, (route) =>
    route.fulfill({ status, body, headers: { "access-control-allow-origin": "*" } }),
  );
}

async function fetchGames(page: Page, site: string, user: string): Promise<void> {
  await choose(page, { Site: site });
  await page.getByLabel("User name").fill(user);
  await click(page, "Fetch");
}

test("bringing a game", needsChromium, async (t) => {
  const open = await launch(t);
  const hub = await new Machine(t).startHub();
  const page = await open();
  await visit(page, hub.address, { analysing: false });

  await t.test("a pasted game keeps its notes, as text", async () => {
    await page.evaluate(
      (text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      pgn("<b>W</b>", "B", "1. e4!? {<img src=x>} e5 (1... c5 2. ♘f3) 2. Ng1-f3"),
    );
    await hasMoves(page, "e4!? e5 Nf3");
    for (const text of ["<b>W</b> – B", "<img src=x>", "2.Nf3"]) await see(page, text);
    await click(page, "Export");
    assert.match(
      await downloaded(page, "Download PGN"),
      /\n1\. e4 \$5 \{ <img src=x> \} 1\.\.\. e5 \( 1\.\.\. c5 2\. Nf3 \) 2\. Nf3 \*\n$/,
    );
    await click(page, "Close");
  });

  await t.test("a dropped file of many games opens a picker", async () => {
    const bytes = [
      ...Buffer.from(pgn("Réti", "Capablanca", "1. Nf3 Nf6") + pgn("Bad", "Game", "1. e4 e5 2. Ke3"), "latin1"),
    ];
    await page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], "club.pgn"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, bytes);
    await click(page, /Bad – Game/);
    await see(page, "Game 2 cannot be read. Line 9: 2. Ke3 is not a legal move.");
    await inspect(page, "picker");
    const search = page.getByLabel("Search players and events");
    await search.fill("réti bad");
    await see(page, "No game has all of these words.");
    await search.fill("capablanca, reti");
    await page.getByRole("button", { name: /Bad/ }).waitFor({ state: "detached" });
    await click(page, /Réti – Capablanca/);
    await hasMoves(page, "Nf3 Nf6");
    await click(page, "Import");
    await click(page, "Choose another of the 2 games");
    assert.equal(await search.inputValue(), "capablanca, reti");
    await click(page, "Close");
  });

  await t.test("a file in Windows-1251 keeps its names", async () => {
    const bytes = [...Buffer.from(pgn("\xd1\xee\xea\xee\xeb\xee\xe2\xe0", "Ben", "1. c4"), "latin1")];
    await page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], "club.pgn"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, bytes);
    await see(page, "Соколова – Ben");
    await see(page, "Read as windows-1251.");
  });

  await t.test("a game in German is read once that is chosen", async () => {
    await bring(page, "1. Sc3 Sf6 *");
    await see(page, "Bring it again with Notation set to German.");
    await page.getByLabel("Notation").selectOption({ label: "German" });
    await click(page, "Load");
    await hasMoves(page, "Nc3 Nf6");
  });

  await t.test("bad text is explained and stays in its field", async () => {
    await bring(page, "4k3/8/8/8/8/8/8/4RK2 w - - 0 1");
    await see(page, "Black is in check, but it is White's move.");
    assert.match(await page.getByLabel("FEN or PGN").inputValue(), /^4k3/);
    await inspect(page, "import");
  });

  await t.test("recent games come from Lichess and chess.com", async () => {
    await standIn(page, "https://lichess.org/api/games/user/nobody", "", 404);
    await standIn(
      page,
      "https://lichess.org/api/games/user/Grace",
      pgn("Ada", "grace", "1. d4 d5") + pgn("grace", "Bob", "1. c4"),
    );
    await fetchGames(page, "Lichess", "nobody");
    await see(page, "Lichess has no player called nobody.");
    await fetchGames(page, "Lichess", "Grace");
    await click(page, /Ada – grace/);
    await hasMoves(page, "d4 d5");
    await page.locator(".board .orientation-black").waitFor();

    const games = "https://api.chess.com/pub/player/grace/games";
    await standIn(page, `${games}/archives`, JSON.stringify({ archives: [`${games}/2026/11`] }));
    await standIn(
      page,
      `${games}/2026/11`,
      JSON.stringify({ games: [{ rules: "bughouse" }, { rules: "chess", pgn: pgn("Grace", "Cy", "1. b3") }] }),
    );
    await click(page, "Import");
    await fetchGames(page, "chess.com", "Grace");
    await see(page, "Games left out as other variants: 1.");
    await hasMoves(page, "b3");

    const other = games.replace("grace", "cy");
    await standIn(page, `${other}/archives`, JSON.stringify({ archives: [`${other}/2026/10`, `${other}/2026/11`] }));
    await standIn(page, `${other}/2026/11`, "", 404);
    await standIn(page, `${other}/2026/10`, JSON.stringify({ games: [{ pgn: pgn("Cy", "Di", "1. g3") }] }));
    await click(page, "Import");
    await fetchGames(page, "chess.com", "Cy");
    await see(page, "chess.com does not have the games of 2026/11.");
    await hasMoves(page, "g3");
  });

  await t.test("the editor explains an illegal set-up", async () => {
    await click(page, "Set up");
    await click(page, "Clear");
    await see(page, "White has no king.");
    for (const [piece, square] of [
      ["White king", "e1"],
      ["Black king", "e8"],
      ["White rook", "h1"],
      ["White pawn", "a8"],
    ] as const) {
      await click(page, piece);
      await tap(page, square);
    }
    await see(page, "A pawn cannot stand on a8.");
    assert.ok(await page.getByRole("button", { name: "Use this position" }).isDisabled());
    await inspect(page, "editor");
    await click(page, "Move men");
    await drag(page, "a8", "a7");
    await page.getByLabel("White O-O", { exact: true }).check();
    await choose(page, { "To move": "Black" });
    await click(page, "Use this position");
    await shows(page, "4k3/P7/8/8/8/8/8/4K2R b K - 0 1");
  });

  await t.test("the editor drops the rights of a king that moves, and names those that cannot hold", async () => {
    await click(page, "Set up");
    await click(page, "Standard");
    for (const move of ["e2e4", "g1f3", "f1c4", "e1g1", "h1f1"]) await drag(page, move.slice(0, 2), move.slice(2));
    await page.getByRole("button", { name: "Black queen" }).hover();
    await page.mouse.down();
    await page.mouse.move(...(await centre(page, "d6")), { steps: 4 });
    await page.mouse.up();
    await drag(page, "d6", "d7");
    await page.getByLabel("White O-O", { exact: true }).click();
    await see(page, "White O-O needs the king on e1 and a rook on h1.");
    await page.getByLabel("Chess960 number").fill("960");
    await see(page, "The starts of Chess960 have the numbers 0 to 959.");
    await inspect(page, "editor-refusals");
    assert.equal(await page.locator("dialog :checked[type=checkbox]").count(), 2);
    const fen = "rnbqkbnr/pppqpppp/8/8/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w kq - 0 1";
    assert.equal(await page.getByLabel("FEN", { exact: true }).inputValue(), fen);

    await page.getByLabel("FEN", { exact: true }).fill(fen.replace(" kq", " KQkq"));
    await see(page, "a castling right whose king or rook is not in place");
    await click(page, "Use this position");
    await shows(page, fen);
    assert.equal(await page.getByText("Chess960").count(), 0);
  });

  await t.test("Chess960 castles as it should, on the board and in the engine", async () => {
    await click(page, "Set up");
    await page.getByLabel("Chess960 number").fill("3");
    await click(page, "Use this position");
    await shows(page, "bqnnrkrb/pppppppp");
    await drag(page, "f1", "g1");
    await shows(page, "bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRRKB b kq");
    await type(page, "O-O");
    await hasMoves(page, "O-O O-O");
    await page.getByLabel("Engine", { exact: true }).check();
    assert.match((await linesOf(page, /Outpost/))[0] ?? "", /\d2\.\w/);
  });
});
