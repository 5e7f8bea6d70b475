// The pages' one way to the engine. types.d.ts lists the operations and the streams.
//
//   call(name, input, signal)    gives the reply
//   follow(name, input, signal)  gives the events, and ends with the last of them
//
// Both throw a Failure. An input is plain data, with any upload under `file`.

export { Failure } from "./failure.js";
export { call, follow } from "./server.js";
