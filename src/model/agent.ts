/** What every output knows of the agent that a session was held with. */
export interface AgentProfile {
  /** Such as `claude-code`. It never changes. */
  id: string;
  /** The name that stands over its replies. */
  speaker: string;
}

/** The agent's own words for things, for sentences about the archive as a whole. */
export interface AgentTerms {
  /** "Claude Code". */
  program: string;
  /** "Claude". */
  speaker: string;
  /** What its folder is called: "Claude directory". */
  home: string;
  /** The file in which users keep standing instructions: "CLAUDE.md". */
  instructionsFile: string;
  /** Its tools, as a sentence names them: "Bash", "Read", and "Edit or Write". */
  shellTool: string;
  readTool: string;
  editTools: string;
}
