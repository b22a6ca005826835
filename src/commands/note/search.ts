import { runInNewContext } from 'node:vm'
import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { acrossFields, isObject, listWindow, Text } from '../../core/fields.ts'
import { PatternText, parsePattern } from '../../features/patterns/pattern.ts'
import { windowOf } from '../../features/review/period.ts'
import { onlyWithTrackers, patternFinder, regexFinder, trackerFinder } from '../../features/search/finders.ts'
import { type Finder, startSearch } from '../../features/search/search.ts'
import { textsIn } from '../../features/search/texts.ts'
import { termsOf, wordFinder } from '../../features/search/words.ts'
import { type SearchResult, searchView } from '../../views/search.ts'
import { query } from '../declaration.ts'

const LONGEST_QUERY = 1000
const DEFAULT_LIMIT = 50
const SECONDS_A_YEAR = 2
/** Reading a note puts it into `store_revision`. Many scattered ones would cost a second pass over every file. */
const MATCHES_IN_REVISION = 20

/** A regular expression can backtrack for years, and only V8's watchdog can stop one. The notes are read beforehand. */
function inTime(run: () => void): void {
  try {
    runInNewContext('run()', { run }, { timeout: SECONDS_A_YEAR * 1000 })
  } catch (error) {
    if (!isObject(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    const hint = 'avoid a repeat inside a repeat, such as (a+)+'
    throw new EtraceError(
      'invalid_input',
      `query: the regular expression is too slow; stopped after ${SECONDS_A_YEAR} s`,
      hint,
    )
  }
}

const input = z
  .strictObject({
    query: Text.max(LONGEST_QUERY, `must have at most ${LONGEST_QUERY} characters`)
      .optional()
      .describe('Words and "phrases", all of which must be in one paragraph; case and accents are ignored'),
    regex: z.boolean().optional().describe('Read the query as a regular expression, tried on each line'),
    pattern: PatternText.optional(),
    tag: z.array(Text).optional().describe('Only days with this tracker, such as run or @robin'),
    ai: z.boolean().optional().describe("Search the AI's blocks instead of the person's words"),
    ...listWindow,
    limit: listWindow.limit.describe(`Keep only the newest so many (default ${DEFAULT_LIMIT})`),
  })
  .check(
    acrossFields(({ query, regex, pattern, tag }, report) => {
      if (query !== undefined && pattern !== undefined) report('pattern', 'give a query or a pattern, not both')
      else if (query === undefined && regex) report('query', 'is required with --regex')
      else if ((query ?? pattern) === undefined && !(Array.isArray(tag) && tag.length > 0)) {
        report('query', 'give words to look for, a --tag or a --pattern')
      }
    }),
  )

function finderFor({ query, regex, pattern, tag = [] }: z.output<typeof input>): [SearchResult['mode'], Finder] {
  if (pattern !== undefined) return ['pattern', patternFinder(parsePattern(pattern))]
  if (query === undefined) return ['tag', trackerFinder(tag)]
  if (regex) return ['regex', regexFinder(query)]
  const terms = termsOf(query)
  if (terms.length === 0) throw new EtraceError('invalid_input', 'query: holds no word; put one between the quotes')
  return ['words', wordFinder(terms)]
}

export default query({
  summary: 'Find words, phrases, trackers or a pattern in the notes',
  access: 'agent',
  input,
  positionals: ['query'],
  freeText: 'query',
  examples: [
    'note search walk',
    'note search --tag run --from 2026-03-01 --limit 5',
    "note search --regex 'walk(ed|ing)'",
    "note search --pattern 'slept $HOURS hours'",
  ],
  run(folder, given): SearchResult {
    const { tag = [], ai = false, limit = DEFAULT_LIMIT } = given
    const [mode, find] = finderFor(given)
    const { from, to } = windowOf(folder.clock, given)
    const search = startSearch(find, limit)
    const words = mode === 'words' && tag.length === 0 ? given.query : undefined
    for (const year of textsIn(folder, ai, from, to, words)) {
      const searchYear = () => onlyWithTrackers(year, tag).forEach(search.add)
      if (mode === 'regex') inTime(searchYear)
      else searchYear()
    }
    const outcome = search.outcome()
    for (const { date } of outcome.matches.slice(0, MATCHES_IN_REVISION)) folder.whole.note(date)
    // In a day of several files, a line needs its file's path.
    const matches = outcome.matches.map((match) =>
      match.line > 0 && folder.noteFiles(match.date).length > 1
        ? { ...match, ...folder.placeOf(match.date, match.line) }
        : match,
    )
    return { query: given.query ?? given.pattern ?? tag.join(' '), mode, ...outcome, matches }
  },
  view: searchView,
})
