// `edgecade/page`: the lobby and the room around a project's games. Every export here is a promise.

export { mount } from "./shell.tsx";
