import { Option } from '@commander-js/extra-typings';
import { SEARCH_ROLES } from '../../search/ranking/word-index.ts';
import { amount, type CommandDefinition, filteredCommand, limitCount } from '../common/options.ts';

export const searchCommand: CommandDefinition = (start) =>
  filteredCommand('search', 'Search all that was said, and all tool input and output', [
    'search tide offset',
    'search --loose why was the tide table an hour off',
    `search '"not found"' --tool Edit --errors`,
    "search --regex 'TS\\d{4}' -C 2",
  ])
    .argument('<words...>', 'words that must all occur; put a phrase in double quotes')
    .addOption(new Option('--role <role>', 'only what one side said or did').choices(SEARCH_ROLES))
    .addOption(
      new Option(
        '--loose',
        'rank turns as the site does, and allow other endings and typos',
      ).conflicts(['regex', 'fuzzy', 'caseSensitive', 'context', 'count', 'filesOnly']),
    )
    .addOption(
      new Option('--sort <order>', 'order the hits; implies --loose')
        .choices(['relevance', 'date'] as const)
        .implies({ loose: true }),
    )
    .addOption(
      new Option('-r, --regex', 'match a regular expression, in order of time').conflicts('fuzzy'),
    )
    .option('--fuzzy', 'allow typing mistakes, in order of time')
    .option('--case-sensitive', 'match case')
    .addOption(
      new Option('-i, --case-insensitive', 'ignore case, as is the default').conflicts(
        'caseSensitive',
      ),
    )
    .option('-C, --context <lines>', 'show lines around each match', amount)
    .addOption(
      new Option('-c, --count', 'print only how many hits each session has').conflicts('filesOnly'),
    )
    .option('-l, --files-only', 'print only the transcripts that have hits')
    .option('-n, --limit <count>', 'show at most this many hits; 0 shows all', limitCount, 50)
    .action(async (words, flags) => {
      const { search } = await import('../run/search.ts');
      await search(await start(), words.join(' '), flags);
    });
