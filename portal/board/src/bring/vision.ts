// Asks a vision model for the position in a photo, through Anthropic's Messages API.

import * as v from "valibot";

import { t } from "../language/messages";

const ADDRESS = "https://api.anthropic.com/v1/messages";
const API_VERSION = "2026-10-21";
const MODEL = "claude-sonnet-5-6";
const MAX_PHOTO_MB = 30;
/** The service would shrink a larger picture itself. */
const MAX_SIDE_PIXELS = 1568;
const ANSWER_WITHIN_MS = 90_000;

const PROMPT = `Read the chess position in this picture. Work out which way up the board is. Give its ranks from the \
eighth to the first, each as 8 characters from the a-file to the h-file: KQRBNP for White's pieces, kqrbnp for Black's, \
and a dot for an empty square. Give no ranks if the picture shows no chess board.`;
const SCHEMA = {
  type: "object",
  properties: { ranks: { type: "array", items: { type: "string" } } },
  required: ["ranks"],
  additionalProperties: false,
};

const Reply = v.object({ content: v.array(v.object({ text: v.optional(v.string()) })) });
const Failure = v.object({ error: v.object({ message: v.string() }) });
const Ranks = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ ranks: v.pipe(v.array(v.pipe(v.string(), v.regex(/^[KQRBNPkqrbnp.]{8}$/))), v.length(8)) }),
);

/** The first field of a FEN. It may well be illegal. */
export async function readPhoto(photo: Blob, key: string): Promise<string> {
  if (!/^[!-~]+$/.test(key)) throw new Error(t("this-is-not-an"));
  const image = { type: "image", source: { type: "base64", media_type: "image/jpeg", data: await shrunk(photo) } };
  const response = await fetch(ADDRESS, {
    method: "POST",
    headers: {
      authorization: `Bearer ${key}`,
      "anthropic-version": API_VERSION,
      "anthropic-dangerous-direct-browser-access": "true",
      "content-type": "application/json",
    },
    body: JSON.stringify({
      model: MODEL,
      max_tokens: 4096,
      output_config: { format: { type: "json_schema", schema: SCHEMA } },
      messages: [{ role: "user", content: [image, { type: "text", text: PROMPT }] }],
    }),
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch(() => {
    throw new Error(t("site-cannot-be-reached", { site: "Anthropic" }));
  });
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.status === 401) throw new Error(t("anthropic-does-not-accept"));
  if (v.is(Failure, answer)) throw new Error(t("anthropic-refuses-cause", { cause: answer.error.message }));
  const read = v.safeParse(Ranks, v.is(Reply, answer) ? answer.content.find(({ text }) => text)?.text : "");
  if (!read.success) throw new Error(t("the-model-found-no"));
  return read.output.ranks.join("/").replace(/\.+/g, (empty) => String(empty.length));
}

/** As JPEG in base 64. Drawing it anew also drops what the file says of where it was taken. */
async function shrunk(photo: Blob): Promise<string> {
  if (photo.size > MAX_PHOTO_MB * 2 ** 20) throw new Error(t("a-photo-may-have", { count: MAX_PHOTO_MB }));
  const picture = await createImageBitmap(photo).catch(() => {
    throw new Error(t("this-browser-cannot-read"));
  });
  const scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(picture.width, picture.height));
  const size = { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d");
  // JPEG would make a diagram's transparent squares black.
  if (context) Object.assign(context, { fillStyle: "white" }).fillRect(0, 0, size.width, size.height);
  context?.drawImage(picture, 0, 0, size.width, size.height);
  return canvas.toDataURL("image/jpeg", 0.9).replace(/^.*,/, "");
}
