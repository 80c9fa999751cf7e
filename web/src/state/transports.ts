/** Chooses between a WebSocket and long polling for the next connection. */
import type { Socket } from "socket.io-client";

/** Polling is tried at once if the WebSocket is refused. Only polling needs sticky sessions. */
export const WEBSOCKET_FIRST = ["websocket", "polling"];

export function preferWebSocket(socket: Socket): void {
  socket.io.opts.transports = WEBSOCKET_FIRST;
}

/**
 * Switches to the other transport. Some proxies open a WebSocket but pass nothing, and Socket.IO
 * would retry for ever.
 */
export function switchTransport(socket: Socket): void {
  const wasPolling = socket.io.engine.transport.name === "polling";
  socket.io.opts.transports = wasPolling ? WEBSOCKET_FIRST : ["polling"];
}
