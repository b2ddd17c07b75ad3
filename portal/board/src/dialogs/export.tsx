// The position as FEN and the game as PGN.

import type { JSX } from "preact";

import * as study from "../analyse/study";
import { portableFen } from "../chess/position";
import { copy, download } from "../device/share";
import { t } from "../language/messages";
import { Dialog } from "../ui/dialog";

export const downloadPgn = (name: string, pgn: string): void => download(`${name}.pgn`, "application/x-chess-pgn", pgn);

export function ExportDialog(): JSX.Element {
  const fen = portableFen({ fen: study.node.value.fen, chess960: study.game.value.chess960 });
  const pgn = study.pgn.value;
  return (
    <Dialog title={t("export")}>
      <label class="field">
        FEN
        <input readOnly value={fen} />
      </label>
      <label class="field">
        PGN
        <textarea readOnly rows={12} value={pgn} />
      </label>
      <div class="row wrap">
        <button onClick={() => void copy(fen, "FEN")}>{t("copy-fen")}</button>
        <button onClick={() => void copy(pgn, "PGN")}>{t("copy-pgn")}</button>
        <button onClick={() => downloadPgn("game", pgn)}>{t("download-pgn")}</button>
      </div>
    </Dialog>
  );
}
