// Starts the playground once the engine is ready.

import "./style.css";
import { render } from "preact";
import { toDiagnostic } from "./engine";
import { startEngine } from "./engine/load";
import { App } from "./shell/App";
import { carryOverSessionStorage } from "./shell/carryOver";
import { followUrl, listenToPage } from "./shell/pageEvents";

async function start(): Promise<void> {
  await startEngine();
  await carryOverSessionStorage();
  listenToPage();
  followUrl();
  document.body.replaceChildren();
  render(<App />, document.body);
}

start().catch((thrown) => {
  document.body.textContent = `The playground could not start: ${toDiagnostic(thrown).message}.`;
});
