import type { Settings } from '../config/settings.ts';
import type { Progress } from '../model/input.ts';
import type { Policy } from '../redact/policy.ts';

export interface CatalogOptions {
  settings: Settings;
  policy: Policy;
  /** Parse every session again. */
  force?: boolean;
  /** Parse only on other threads, so that this one can answer the keyboard. */
  keepsResponsive?: boolean;
  /** Keep nothing on disk. */
  inMemory?: boolean;
  progress?: Progress;
  /** Called before so many bytes of transcripts are parsed or rendered. */
  beforeWork?: (bytes: number) => void;
}
