// Builds the command line, whose answers the page's are checked against.

import { build } from "../scripts/cargo";

export default function setup() {
  const artifacts = build(["--bin", "gridfall"]);
  process.env.GRIDFALL = artifacts.findLast((artifact) => artifact.executable)?.executable ?? "";
}
