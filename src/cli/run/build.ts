import type { Context } from '../common/context.ts';
import { makeSite } from '../common/make-site.ts';
import { printReceipt } from '../common/receipt.ts';
import type { SiteFlags } from '../common/site-flags.ts';

export async function build(context: Context, flags: SiteFlags & { out: string }): Promise<void> {
  const { out, log } = context;
  const receipt = await makeSite(context, flags, context.pathOf(flags.out));
  printReceipt(context, receipt);
  const nextStep = flags.encrypt
    ? `Put ${context.pathOf(flags.out)} on an HTTPS host. It does not open from disk.`
    : `Open ${receipt.page}`;
  const invitation = out.paint(nextStep, 'bold');
  await out.data(receipt, () => (log.shows('info') ? [invitation] : []));
}
