import lock from '../package-lock.json' with { type: 'json' };
import { isPermissive, suitsTools } from './compile/licences.js';

// Checks what npm installs. What is bundled is checked when its notices are written.

const packages = Object.entries(
  /** @type {Record<string, { license?: string, dev?: boolean }>} */ (lock.packages),
);
const refused = packages.filter(
  ([, { license = 'none', dev }]) => !(dev ? suitsTools(license) : isPermissive(license)),
);

for (const [path, { license = 'no licence' }] of refused) console.error(`${path}: ${license}`);
console.log(
  `${packages.length - refused.length} of ${packages.length} packages have an accepted licence.`,
);
process.exitCode = Number(refused.length > 0);
