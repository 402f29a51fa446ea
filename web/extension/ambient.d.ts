/** The bundle of page/companion.ts. build.mjs puts it in. */
declare const COMPANION: string

/** Go's wasm_exec.js, which defines Go. */
declare module 'go-glue' {}

declare class Go {
  importObject: WebAssembly.Imports
  run(instance: WebAssembly.Instance): Promise<void>
}
