import { type CommandDefinition, sharingCommand } from '../common/options.ts';

export const buildCommand: CommandDefinition = (start) =>
  sharingCommand('build', 'Capture your sessions, and build the site', [
    'build',
    'build --source ~/backup/claude --out site',
    'build --public --project tidepool --out public-site',
  ])
    .option('-o, --out <dir>', 'the folder to write', 'dist')
    .option('--public', 'build a site that is safe to share, of the chosen sessions only')
    .action(async (flags) => {
      const [context, { makeSite }, { printReceipt }] = await Promise.all([
        start({ index: flags.index }),
        import('../common/make-site.ts'),
        import('../common/receipt.ts'),
      ]);
      const { out, log } = context;
      const receipt = await makeSite(context, flags, context.pathOf(flags.out));
      printReceipt(context, receipt);
      await out.data(receipt, () =>
        log.shows('info') ? [out.paint(`Open ${receipt.page}`, 'bold')] : [],
      );
    });
