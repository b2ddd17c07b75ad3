// Solves one puzzle. The page sends the compiled module with it, so nothing is fetched.

import { instantiate } from "../wasm";

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; request: string }>) =>
  void instantiate(data.module, (text) => postMessage(text))
    .then((send) => send(data.request))
    .catch(reportError);
