import { transcript } from './builder/transcript.js';
import { tideCurve } from './picture.js';
import { bash, edit, read, write } from './steps.js';

const CHART = { cwd: '/home/dev/code/sea-chart', model: 'claude-sonnet-4-6' };
const BUOYS = { cwd: '/home/dev/code/buoy-net', model: 'claude-opus-4-8' };

const PLOT = `def plot_day(readings, ax):
    hours = [r.hour for r in readings]
    ax.plot(hours, [r.height for r in readings])
    ax.set_ylim(0, 300)
    return ax`;

const axis = transcript('axis', { ...CHART, start: '2026-06-07T10:15:00Z' });
axis.prompt([
  tideCurve(),
  {
    type: 'text',
    text: 'This chart has no labels. Add hours along the bottom, and mark high water.',
  },
]);
read(axis, 'chart/plot.py', PLOT);
const LABELLED = edit(
  axis,
  'chart/plot.py',
  PLOT,
  '    return ax',
  '    ax.set_xticks(range(0, 25, 3))\n' +
    '    peak = max(readings, key=lambda r: r.height)\n' +
    '    ax.annotate("High water", (peak.hour, peak.height))\n' +
    '    return ax',
);
axis.attachment('hook_success', {
  hookName: 'PostToolUse:Edit',
  hookEvent: 'PostToolUse',
  command: 'ruff format',
  content: '1 file left unchanged',
});
axis.reply('The chart now has a tick every three hours, and a label at high water.');
axis.prompt('Make the sea orange.').reply('I will change the fill to orange.').rewind();
axis.prompt('Let the scale follow the data. Spring tides go off the top.');
edit(axis, 'chart/plot.py', LABELLED, 'ax.set_ylim(0, 300)', 'ax.margins(y=0.1)');
axis.reply('The scale now fits the readings, with a tenth to spare.').title('Label the tide chart');

const names = transcript('names', { ...CHART, start: '2026-05-30T08:05:00Z' });
names.prompt('潮位表の港の名前を日本語でも表示したい。');
names.call('Glob', { pattern: 'locales/*.json' }, 'locales/en.json\nlocales/nb.json');
write(
  names,
  'locales/ja.json',
  '{\n  "high_water": "満潮",\n  "low_water": "干潮",\n  "bergen": "ベルゲン"\n}\n',
);
names.reply('`locales/ja.json` を追加しました。満潮と干潮のラベルも翻訳してあります。');

const datum = transcript('datum', { ...CHART, start: '2026-05-21T15:20:00Z' });
const LINKS = [
  { title: 'Chart datum explained', url: 'https://example.org/chart-datum' },
  { title: 'Lowest astronomical tide', url: 'https://example.org/lat' },
];
datum.prompt('Which zero should the heights be measured from?');
datum.call(
  'WebSearch',
  { query: 'chart datum lowest astronomical tide' },
  `Links: ${JSON.stringify(LINKS)}\n\nMost charts use the lowest astronomical tide.`,
  { seconds: 6 },
);
datum.call(
  'WebFetch',
  { url: 'https://example.org/chart-datum', prompt: 'Which datum is used, and why?' },
  'Depths are given from the **lowest astronomical tide**, ' +
    'so that there is almost always more water than charted.',
  { seconds: 3 },
);
datum
  .reply(
    'Use chart datum, the lowest astronomical tide. ' +
      'Sailors can then add your heights straight to the charted depth.',
  )
  .title('Choose a zero for tide heights');

const notebook = transcript('notebook', { ...CHART, start: '2026-05-12T11:00:00Z' });
notebook.prompt('Fit the four main constituents in the notebook.');
notebook.call(
  'NotebookEdit',
  {
    notebook_path: `${CHART.cwd}/analysis/harmonics.ipynb`,
    cell_id: 'fit',
    new_source:
      'PERIODS = {"M2": 12.42, "S2": 12.0, "N2": 12.66, "K1": 23.93}\n' +
      'fit = least_squares(readings, PERIODS)',
  },
  'Updated cell fit',
);
notebook.queued('Use the Bergen readings, not the test data.');
bash(
  notebook,
  'Run the notebook',
  'jupyter execute analysis/harmonics.ipynb',
  'M2 44.8 cm\nS2 15.9 cm\nN2  8.5 cm\nK1  3.2 cm',
  21,
);
notebook
  .reply('For Bergen, the principal lunar constituent dominates at 44.8 cm.')
  .title('Fit tidal constituents');

const DECODE =
  'func Decode(frame []byte) (Packet, error) {\n' +
  '\tlength := int(frame[1])\n' +
  '\treturn parse(frame[2 : 2+length])\n' +
  '}';

const frames = transcript('frames', {
  ...BUOYS,
  start: '2026-06-02T07:45:00Z',
  branch: 'short-frames',
});
frames.prompt('Fix BUOY-17.');
frames.call(
  'mcp__tracker__get_issue',
  { id: 'BUOY-17' },
  JSON.stringify({ id: 'BUOY-17', title: 'Gateway panics in rough weather', state: 'open' }),
);
frames.call(
  'LSP',
  { operation: 'findReferences', filePath: `${BUOYS.cwd}/radio/decode.go`, line: 1, character: 6 },
  'Found 2 references:\ngateway/listen.go:48\nradio/decode_test.go:12',
);
frames.error(
  'Edit',
  {
    file_path: `${BUOYS.cwd}/radio/decode.go`,
    old_string: 'length := int(frame[1])',
    new_string: 'length := frameLength(frame)',
  },
  'File has not been read yet. Read it first before writing to it.',
);
read(frames, 'radio/decode.go', DECODE);
edit(
  frames,
  'radio/decode.go',
  DECODE,
  '\tlength := int(frame[1])',
  '\tif len(frame) < 2 || len(frame) < 2+int(frame[1]) {\n' +
    '\t\treturn Packet{}, ErrShortFrame\n' +
    '\t}\n' +
    '\tlength := int(frame[1])',
);
frames.subagent(
  {
    description: 'Fuzz the decoder',
    prompt: 'Fuzz Decode for a minute, and report any panic.',
    background: true,
  },
  (agent) => {
    bash(
      agent,
      'Fuzz the decoder',
      'go test ./radio -fuzz Decode -fuzztime 60s',
      'fuzz: elapsed: 1m0s, execs: 4102877\nPASS',
      60,
    );
    agent.reply('Four million inputs gave no panic.');
  },
);
frames.reply(
  'A wave can cut a frame short, and `Decode` trusted its length byte. ' +
    'It now returns `ErrShortFrame`. A fuzzer is checking that.',
);
frames
  .wait(70)
  .agentFinished('Fuzz the decoder')
  .reply('The fuzzer found nothing more.')
  .title('Gateway panics on short radio frames');

const battery = transcript('battery', { ...BUOYS, start: '2026-05-18T16:30:00Z' });
battery.prompt('Why do the batteries run out in winter?');
battery
  .call('Bash', { command: 'make simulate YEARS=10', description: 'Simulate ten years' }, undefined)
  .interrupt();
battery
  .prompt('That takes hours. Just estimate it.')
  .command('model', { args: 'sonnet', output: 'Set model to Sonnet 4.6' })
  .set({ model: 'claude-sonnet-4-6' });
battery.wait(5 * 3600).prompt('Go on.');
battery
  .reply(
    'In December the panel gives about 0.4 Wh a day, ' +
      'and reporting every minute takes 1.1 Wh. ' +
      'Reporting every five minutes would last the winter.',
  )
  .title('Estimate the winter power budget');

const readme = transcript('readme', {
  ...BUOYS,
  model: 'claude-haiku-4-5',
  start: '2026-04-29T12:00:00Z',
});
readme.command('init', { expansion: 'Study this repository, and write a CLAUDE.md for it.' });
write(
  readme,
  'CLAUDE.md',
  '# buoy-net\n\nRun `go test ./...` before committing. The radio package must not allocate.\n',
);
readme.reply('I wrote `CLAUDE.md`, with the test command and the rule about allocation.');

export const OTHERS = [axis, names, datum, notebook, frames, battery, readme];
