// Runs one of Outpost's own WebAssembly modules: text in, text out. `web-host` is the other side.

export type Send = (text: string) => void;

export const compile = (name: string): Promise<WebAssembly.Module> =>
  WebAssembly.compileStreaming(fetch(new URL(`${name}.wasm`, import.meta.url)));

/** The module answers during the call that sends to it, and `hear` must not send in turn. */
export async function instantiate(module: WebAssembly.Module, hear: (text: string) => void): Promise<Send> {
  let message = new Uint8Array();
  // Memory that grows gets a new buffer, so no view of it is kept.
  const bytes = (start: number, length: number): Uint8Array => new Uint8Array(memory.buffer, start, length);
  const host = {
    read: (start: number) => bytes(start, message.length).set(message),
    write: (start: number, length: number) => hear(new TextDecoder().decode(bytes(start, length))),
    now: () => performance.now(),
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  const { memory, receive } = exports as { memory: WebAssembly.Memory; receive: (length: number) => void };
  return (text) => {
    message = new TextEncoder().encode(text);
    receive(message.length);
  };
}
