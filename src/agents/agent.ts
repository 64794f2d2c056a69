import type { JsonObject } from '../base/json.ts';
import type { Machine } from '../config/settings.ts';
import type { AgentProfile, AgentTerms } from '../model/agent.ts';
import type {
  FileRole,
  HistoryPrompt,
  InputFile,
  SessionInput,
  StoredBytes,
} from '../model/input.ts';
import type { Transcript } from '../session/entries/transcript.ts';
import type { Toolkit } from '../session/tools/toolkit.ts';

/** Allows some files to be read. A file that no rule allows is never opened. */
export interface FileRule {
  /** Matched against a file's `relativePath`, in any case. Braces may not hold a slash. */
  glob: string;
  except?: string[];
  role: FileRole;
  /** It is configuration that people share by linking to it, or to a folder above it. */
  mayBeLinked?: boolean;
  /** It is only ever split. It may hold secrets beside its sessions, so it is never archived. */
  isBundle?: boolean;
  /** Gives the path of a twin of the file. While that exists, this one is passed over. */
  yieldsTo?: (path: string) => string;
  /** For a path that names its session. Other transcripts are opened to find out. */
  sessionId?: (relativePath: string) => string | undefined;
}

/** The folder in which an agent keeps its data. */
export interface AgentHome {
  /** Where it would be on a machine, whether or not anything is there. */
  locations(machine: Machine): string[];
  /** Whether a folder is such a home, or a copy of one. Only `files` are then read from it. */
  isHome(folder: string): boolean;
  /** The allowlist, which also decides what is watched. The first rule that fits is used. */
  files: FileRule[];
  /** Globs for the folders that may be links, whatever they hold. */
  linkedFolders: string[];
  /**
   * The names of all the folders that the agent makes there, in lower case. Any other may be one in
   * which the user keeps transcripts. Without this list, no other is looked at.
   */
  ownFolders?: string[];
  /** The file whose presence means that the user is logged in. */
  credentialsFile?: string;
  /** Globs for files that hold an account's secrets, anywhere: `name` or `folder/name`. */
  secretFiles: string[];
  /** Names that are too common for `secretFiles`, and count only directly in such a folder. */
  secretsInHome?: string[];
  /** How many days after its last change the agent deletes a session's file from such a folder. */
  keptForDays?(folder: string): number;
}

/** A line for a shell or, with `args`, a program that is started without one. */
export interface HookCommand {
  command: string;
  args?: string[];
}

/** How an agent is told to run a command around its sessions. `text` is that of a JSON object. */
export interface AgentHooks {
  /** The user's settings, which hold the hooks. The file need not exist. */
  file(machine: Machine): string;
  /** The variable that names the home in which that file is. */
  homeVariable: string;
  /** Why no hook can be added to these settings, if none can. */
  fault(text: string): string | undefined;
  /** The name of a setting that keeps every hook from running, if one is on. */
  disabledBy(text: string): string | undefined;
  /** For each event at which a capture is wanted, the commands that it runs. */
  commands(text: string): HookCommand[][];
  /** Has each of those events run a command. This and `remove` keep all other text as it is. */
  add(text: string, command: HookCommand): string;
  remove(text: string, isUnwanted: (command: HookCommand) => boolean): string;
}

/** A program that runs the agent, and gives it a home of its own for each task. */
export interface AgentHost {
  /** The folders above all its tasks, on a machine that has the program. */
  locations(machine: Machine): string[];
  /** The folders of the tasks that a folder is or holds. Undefined when it is not the program's. */
  tasksIn(folder: string): string[] | undefined;
  /** The allowlist, from a task's folder. */
  files: FileRule[];
  /** Gives a task's files the paths and sessions that they would have in an ordinary home. */
  arrange(task: string, files: readonly InputFile[]): InputFile[];
  /** Whether a change can matter at a path, given from a folder that `tasksIn` recognises. */
  isWatched(path: string): boolean;
}

/** The configuration that an administrator sets for everyone on a machine. */
export interface ManagedFolder {
  location(machine: Machine): string | undefined;
  /** What goes before a path from that folder to make a `relativePath`. `files` include it. */
  prefix: string;
  files: FileRule[];
}

/** What an agent uses above and below a project's own folder. */
export interface AgentProjects {
  /** The files of instructions that count in every folder above a project, and inside it. */
  instructionNames: string[];
  /** A hidden folder that any of those folders may have, and what is read from it. */
  configFolder?: { name: string; files: FileRule[] };
  /** The files and folders that a transcript's session worked on, as it recorded them. */
  pathsIn(transcript: StoredBytes): Promise<string[]>;
  plans?: {
    /** The folder to which a file of configuration moves them, as it is written there. */
    folderSetIn(config: InputFile): string | undefined;
    /** The names of the files that hold a transcript's plans. No others are taken from there. */
    namedIn(transcript: StoredBytes): Promise<string[]>;
    /** What goes before their names to make a `relativePath`. `files` include it. */
    prefix: string;
    files: FileRule[];
  };
}

/** What the start of a transcript says of it. A file that gets no session id is no transcript. */
export type Identity = Pick<InputFile, 'sessionId' | 'cwd' | 'parentId'>;

/** One session's share of a file that holds many. */
export interface SessionFile extends Identity {
  sessionId: string;
  relativePath: string;
  role: FileRole;
  content: Buffer;
  /** When the session last changed, where the time of the whole file says nothing of that. */
  modified?: string;
  /** Changes whenever the session does, and is known without reading it. See `Agent.split`. */
  stamp?: string;
}

/** What kind of configuration a file is. */
export interface ConfigDescription {
  /** The `fileType` of the JSON outputs. */
  kind: string;
  kindName: string;
  /** The path that people know it by, from the agent's home or from its project. */
  name: string;
  /** It shapes every session, unlike a command or a skill, which matters only when it is used. */
  alwaysInForce: boolean;
  /** For a file that belongs to the project whose transcripts lie in a folder, that folder. */
  transcriptFolder?: string;
  /** It also counts in every project below this folder, which is given from the file's `cwd`. */
  inheritedBelow?: string;
  /** It is an administrator's, and not the user's own. */
  isManaged?: boolean;
}

export interface AgentConfig {
  /** How people write the agent's home: `~/.name/`. */
  homePrefix: string;
  /** Keys of settings under which anything may be a secret, beside `env` and the like. */
  secretKeys?: RegExp;
  /** `cwd` is given for a file from a project's folder. */
  describe(relativePath: string, cwd?: string): ConfigDescription;
  /** What a file says, in brief. Its secrets are masked already. */
  metadata(kind: string, text: string): Promise<JsonObject>;
}

/** For an agent that could not use its transcripts in the form in which they are archived. */
export interface AgentRestoring {
  /** The file that a transcript becomes, as a `relativePath`. Several may become one. */
  pathOf(transcript: InputFile): string;
  contentOf(transcripts: readonly InputFile[]): Promise<Buffer>;
  /** Tells the user what such a file is, and what to do with it. */
  advice: string;
}

/** For making a title of a session's first words. */
export interface TitleRules {
  /** Removes the agent's own wording and placeholders. Gives "" when nothing else is left. */
  clean(text: string): string;
  /** Whether a command only sets a session up, and says nothing of its subject. */
  isChore(commandName: string): boolean;
}

/** What one record says about itself, for `export --detailed`. */
export interface RecordDetails {
  /** The whole record, in which a secret may be recognised that recurs in the details. */
  record: unknown;
  details: JsonObject;
}

/** A field that the agent's reader does not know. */
export interface UnknownField {
  what: string;
  /** Of the agent. */
  version?: string;
  line: number;
}

/**
 * All that is particular to one program whose history Scrollback reads. To add one, see
 * docs/adding-an-agent.md.
 */
export interface Agent extends Omit<AgentProfile, 'name'> {
  /** What lists call it. By default `terms.program`, or else the speaker. */
  name?: string;
  /** Completes "Scrollback reads …", for the message about a file that no agent recognises. */
  formats: string;
  /** Absent for a format that is no program's own. */
  terms?: AgentTerms;

  /** Its subscription limits five hours at a time, so its usage is also counted by those. */
  hasUsageWindows?: boolean;
  /**
   * Public output takes its sessions without being told to. No further agent may set this, or a
   * command that somebody already runs would begin to publish more.
   */
  isPublicUnasked?: boolean;
  /** The name of the project of its sessions, if they have no folder. */
  projectName?: string;

  /** Its tests for a home or a transcript also fit other agents', so those are asked first. */
  claimsBroadly?: boolean;

  // Finding files

  home?: AgentHome;
  hosts?: AgentHost[];
  managed?: ManagedFolder;
  /** What is read from a folder that the user names, when that is no agent's home. */
  looseFiles: FileRule[];
  /** What is read from a folder that sessions worked in. */
  projectFiles?: FileRule[];
  projects?: AgentProjects;
  /** The folders inside a repository in which it makes worktrees. */
  worktreeFolders?: string[];
  /**
   * Splits a file that holds many sessions, such as a database or an account's export. The pieces
   * are archived in place of the file. It gives nothing for a file of any other kind. `report`
   * takes a sentence about whatever it has to leave out. `reuse` tells whether the pieces that had
   * a stamp last time are kept, and so need not be given again.
   */
  split?: (
    file: InputFile,
    report: (message: string) => void,
    reuse: (stamp: string) => boolean,
  ) => AsyncIterable<SessionFile> | Iterable<SessionFile>;
  /** Other files and folders whose change means that a file must be split again. */
  companionsOf?(file: InputFile): string[];

  /** For `setup`, which is rarely run, so they are loaded only then. */
  hooks?(): Promise<AgentHooks>;
  /** The command that tells it of an MCP server, which `words` start. */
  registerServer?(name: string, words: readonly string[]): string[];

  // Reading them

  /** Whether it reads a transcript. `head` is the start of the text, and `path` the file's path. */
  recognises(head: string, path: string): boolean;
  identify(file: InputFile): Promise<Identity>;
  /** Adds all that a session's files say to a transcript, from every generation of each. */
  read(session: SessionInput, transcript: Transcript): Promise<void>;
  /** Reads one line of its history of prompts. */
  historyPrompt?(record: JsonObject): HistoryPrompt;
  config?: AgentConfig;
  restoring?: AgentRestoring;
  /** For an agent that moves files about: what stays the same of a file's `relativePath`. */
  lastingName?(relativePath: string): string;
  recordDetails?(
    bytes: StoredBytes,
    path: string,
    options: { withResults: boolean },
  ): AsyncIterable<RecordDetails>;
  unknownFields?(bytes: StoredBytes, path: string): AsyncIterable<UnknownField>;

  // Showing its sessions

  toolkit: Toolkit;
  titles?: TitleRules;
  /** The command that reopens a session, when run in the session's folder. */
  resume?(sessionId: string): string | undefined;
}
