/** Finds the files of devices in a tree, and hands each to its importer. */
import { posix } from 'node:path'
import { counted } from '../../../core/wording.ts'
import type { Harvest } from '../harvest.ts'
import { causeOf, extensionOf, type SourceFile, type Tree, textChunks, textOf, Unreadable } from '../source.ts'
import { askedHeader, listed, readAnyTable } from './any-csv.ts'
import { isAppleHealth, readAppleHealth, type ShowProgress } from './apple-health.ts'
import { readDeviceTable } from './device-csv.ts'
import { fitbitKind, fitbitReader } from './fitbit.ts'
import { isWeeklyAverages, layoutOf } from './layouts.ts'
import { isLoop, loopReader } from './loop.ts'
import { headersIn, tableOf } from './table.ts'

/** Members that mark a zip as a device's export. */
export const DEVICE_EXPORT =
  /(?:^|\/)(?:apple_health_export\/|Takeout\/Fit|MyFitbitData\/|(?:physiological_cycles|Checkmarks|sleepmodel)\.csv$)/i

/** What else each maker's export holds. A note in Markdown is never among it. */
const COMPANIONS: Record<string, RegExp | undefined> = {
  'apple-health': /\/(?:electrocardiograms|clinical-records)\//,
  fitbit: /\/(?:Takeout|Fitbit|MyFitbitData|user-site-export|Global Export Data)\/|-\d{4}-\d\d-\d\d\.json$/,
  'google-fit': /\/(?:Takeout|Fit)\/|\/\d{4}-\d\d-\d\d\.csv$/,
  oura: /\/App Data\//,
  whoop: /\/(?:sleeps|workouts|journal_entries)\.csv$/,
}
const DATA_FILE = /\.(?:json|csv|html)$|readme[^/]*\.txt$/i
const LOOP_FILE = /(?:^|\/)(?:Habits|Scores)\.csv$/i

/** A file that cannot be opened is left to the other importers, which list it. */
async function firstChunk(file: SourceFile): Promise<string> {
  try {
    for await (const chunk of textChunks(file)) return chunk
  } catch (error) {
    causeOf(error)
  }
  return ''
}

/** Returns the files that it has dealt with. */
export async function readDevices(tree: Tree, harvest: Harvest, progress: ShowProgress): Promise<Set<SourceFile>> {
  const { measured, options } = harvest
  const [fitbit, readLoop] = [fitbitReader(harvest), loopReader(tree, harvest)]
  const isAsked = options.dateColumn !== undefined || Boolean(options.columns?.length)

  /** The source that the file is from and the way to read it, if it is a device's. */
  function readerOf(file: SourceFile, opening: string): [string, () => Promise<void>] | undefined {
    const extension = extensionOf(file.path)
    const refused = (reason: string): [string, () => Promise<void>] => [
      '',
      () => Promise.reject(new Unreadable(reason)),
    ]
    if (extension === '.xml') {
      if (isAppleHealth(opening)) return ['apple-health', () => readAppleHealth(file, harvest, progress)]
      return tree.single && opening ? refused("not Apple Health's export.xml; import the whole export.zip") : undefined
    }
    if (extension === '.json') {
      const kind = fitbitKind(file, opening)
      return kind && ['fitbit', () => fitbit.read(file, kind)]
    }
    const headers = headersIn(opening)
    const isDaylio = ({ keys }: { keys: string[] }) =>
      keys.includes('mood') && (keys.includes('fulldate') || (keys.includes('year') && keys.includes('date')))
    if (headers.some(isDaylio)) return undefined
    const asked = askedHeader(headers, options)
    const readAsked = asked && (async () => readAnyTable(file, tableOf(await textOf(file), asked), harvest))
    if (readAsked && options.columns?.length) return ['csv', readAsked]
    // Its estimates would come back as measurements.
    if (headers.some(({ keys }) => keys.includes('relayedreadings')))
      return refused("etrace's own CSV is for spreadsheets; import a JSON backup, or name a --column")
    if (isLoop(file, opening)) return ['loop', () => readLoop(file)]
    for (const header of headers) {
      const layout = layoutOf(header, file.path)
      if (layout)
        return [layout.source, async () => readDeviceTable(file, tableOf(await textOf(file), header), layout, harvest)]
    }
    if (headers.some(isWeeklyAverages)) return refused('holds weekly averages; export 7 days or 4 weeks, a row a day')
    if (LOOP_FILE.test(file.path) && tree.at(posix.join(posix.dirname(file.path), 'Checkmarks.csv')))
      return tree.single ? refused("holds none of Loop's entries; import the whole zip or folder") : undefined
    if (readAsked && (isAsked || (tree.single && extension !== '.txt'))) return ['csv', readAsked]
    const widest = headers.toSorted((a, b) => b.names.length - a.names.length)[0]
    return isAsked && widest ? refused(`lacks a column that the flags name; it has ${listed(widest)}`) : undefined
  }

  const [dealtWith, sources] = [new Set<SourceFile>(), new Set<string>()]
  const kinds = ['.xml', '.json', '.csv', '.tsv', ...(tree.single && isAsked ? ['.txt'] : [])]
  const files = tree.files.filter(({ path }) => kinds.includes(extensionOf(path)))
  for (const [done, listedFile] of files.entries()) {
    const file = { ...listedFile, encoding: options.encoding }
    const [source, read] = readerOf(file, await firstChunk(file)) ?? []
    if (source === undefined || !read) continue
    progress({ done, total: files.length, label: `Reading ${file.label}` })
    dealtWith.add(listedFile)
    sources.add(source)
    await read().catch((error) => harvest.skip(file.label, causeOf(error)))
  }
  fitbit.finish()

  const rest = tree.files.filter((file) => !dealtWith.has(file) && DATA_FILE.test(file.path))
  for (const file of sources.has('loop') ? rest : []) if (LOOP_FILE.test(file.path)) dealtWith.add(file)
  for (const source of sources) {
    const others = rest.filter(
      (file) => !dealtWith.has(file) && COMPANIONS[source]?.test(file.origin.replaceAll('\\', '/')),
    )
    for (const file of others) dealtWith.add(file)
    const more = others.length > 1 ? `, like ${counted(others.length - 1, 'other file')}` : ''
    if (others[0]) harvest.skip(others[0].label, `a part of the ${source} export that is not read${more}`)
  }
  const [first] = dealtWith
  if (first && measured.counts.values + measured.counts.unread + harvest.skipped.length === 0)
    harvest.skip(first.label, 'holds no value that is tracked; "etrace docs read import-export" lists them')
  return dealtWith
}
