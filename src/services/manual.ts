/** The pages of `docs/`, which ship with the command. */
import { readdirSync, readFileSync } from 'node:fs'
import { EtraceError } from '../core/errors.ts'
import { didYouMean } from '../core/suggest.ts'
import { nearestPages, type Page } from '../features/manual/sections.ts'
import type { Context } from './context.ts'

const pageNames = (context: Context): string[] =>
  readdirSync(context.asset('docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => file.slice(0, -3))
    .sort()

const load = (context: Context, name: string): Page => ({
  name,
  text: readFileSync(context.asset(`docs/${name}.md`), 'utf8'),
})

export const allPages = (context: Context): Page[] => pageNames(context).map((name) => load(context, name))

/** Takes a page as a link spells it too: `docs/Agents.md`. */
export function readPage(context: Context, typed: string): Page {
  const name = typed.toLowerCase().replace(/^docs\/|\.md$/g, '')
  const names = pageNames(context)
  if (names.includes(name)) return load(context, name)
  const problem = `page: there is no page "${typed}"`
  const nearest = nearestPages(allPages(context), name).map(
    ({ page, heading }) => `etrace docs read ${page} "${heading}"`,
  )
  if (nearest.length > 0) throw new EtraceError('not_found', problem, `the nearest are: ${nearest.join('; ')}`)
  throw new EtraceError('not_found', problem + didYouMean(name, names), `the pages are ${names.join(', ')}`)
}
