import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { sectionsOf, wordCount } from '../../features/manual/sections.ts'
import { readPage } from '../../services/manual.ts'
import { action } from '../declaration.ts'

export default action({
  summary: "List a page's headings",
  access: 'agent',
  writes: false,
  input: z.strictObject({ page: Text.describe('A page that "docs list" names') }),
  positionals: ['page'],
  examples: ['docs sections agents'],
  run(context, input) {
    const page = readPage(context, input.page)
    const sections = sectionsOf(page).map(({ heading, level, text }) => ({ heading, level, words: wordCount(text) }))
    return { page: page.name, sections }
  },
  view: ({ page, sections }, ui) => [
    sections.map(({ heading, level, words }) =>
      level === 1 ? ui.header(heading) : ui.hang('  '.repeat(level - 1), `${heading} ${ui.dim(`${words} words`)}`),
    ),
    '',
    ui.command(`etrace docs read ${page} HEADING`),
  ],
})
