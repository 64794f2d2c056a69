import lock from '../package-lock.json' with { type: 'json' };
import { isPermissive, suitsTools } from './compile/licences.js';

// Checks what npm installs. What is bundled is checked when its notices are written.

const packages = Object.entries(
  /** @type {Record<string, { license?: string, dev?: boolean }>} */ (lock.packages),
);
const refused = packages.filter(([, { license = 'none', dev }]) => {
  const isAccepted = dev ? suitsTools : isPermissive;
  return !isAccepted(license);
});

for (const [path, { license = 'no licence' }] of refused) console.error(`${path}: ${license}`);
const accepted = packages.length - refused.length;
console.log(`${accepted} of ${packages.length} packages have an accepted licence.`);
if (refused.length > 0) process.exitCode = 1;
