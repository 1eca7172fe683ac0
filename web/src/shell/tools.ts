// The list of tools.

import type { Project, ProjectOf, ToolName } from "../engine";
import { pietTool } from "../piet/tool";
import type { Tool } from "./tool";

const TOOLS: { [Name in ToolName]?: Tool<ProjectOf<Name>> } = {
  piet: pietTool,
};

/** The tools as the navigation and the home page list them. */
export const TOOL_GROUPS: { title: string; tools: ToolName[] }[] = [
  { title: "Piet", tools: ["piet"] },
];

export function isToolName(name: string): name is ToolName {
  return Object.hasOwn(TOOLS, name);
}

/** The caller must give the tool only its own projects. */
export function toolNamed(name: ToolName): Tool<Project> {
  return TOOLS[name] as unknown as Tool<Project>;
}
