import lock from '../package-lock.json' with { type: 'json' };

// Whatever is installed with Scrollback must be under a permissive licence. Tools that only build it may be weak copyleft.

const PERMISSIVE = [
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'CC0-1.0',
  'ISC',
  'MIT',
  'MIT-0',
  'Python-2.0',
  'PSF-2.0',
];
const FOR_TOOLS = [...PERMISSIVE, 'CC-BY-4.0', 'LGPL-3.0-or-later', 'MPL-2.0'];

const packages = Object.entries(/** @type {Record<string, { license?: string, dev?: boolean }>} */ (lock.packages));
const refused = packages.filter(([, { license = 'none', dev }]) => {
  const choices = license.replace(/[()]/g, '').split(' OR ');
  return !choices.some((choice) =>
    choice.split(' AND ').every((name) => (dev ? FOR_TOOLS : PERMISSIVE).includes(name)),
  );
});

for (const [path, { license = 'no licence' }] of refused) console.error(`${path}: ${license}`);
console.log(`${packages.length - refused.length} of ${packages.length} packages have an accepted licence.`);
process.exitCode = Number(refused.length > 0);
