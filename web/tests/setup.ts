// The tests compare the page's answers with those of the command line. This builds it, unless the
// variable GRIDFALL already gives its path.

import { buildProgram } from "../scripts/cargo";

export default function setup() {
  process.env.GRIDFALL ||= buildProgram(["--bin", "gridfall"]);
}
