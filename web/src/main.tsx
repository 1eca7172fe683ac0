// Starts the playground once the engine is ready.

import { render } from "preact";
import { loadEngine } from "./engine/load";
import { App } from "./ui/App";

loadEngine().then(
  () => render(<App />, document.body),
  (error: unknown) => {
    document.body.textContent = `The playground's engine could not start: ${error}`;
  },
);
