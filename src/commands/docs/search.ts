import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { searchPages } from '../../features/manual/sections.ts'
import { allPages } from '../../services/manual.ts'
import { action } from '../declaration.ts'

export default action({
  summary: 'Find the sections of the manual that hold all of some words',
  access: 'agent',
  writes: false,
  input: z.strictObject({
    words: Text.max(500).describe('What to look for'),
    limit: z.int().min(1).default(10).describe('Keep only the best so many'),
  }),
  positionals: ['words'],
  freeText: 'words',
  examples: ['docs search private paragraph'],
  run(context, { words, limit }) {
    const matches = searchPages(allPages(context), words)
    return { words, total: matches.length, matches: matches.slice(0, limit) }
  },
  view: ({ words, total, matches }, ui) => [
    ui.header(words, total > matches.length ? `the best ${matches.length} of ${total}` : `${total} found`),
    matches.map(({ page, heading, text }) => [ui.section(`${page} › ${heading}`), ui.text(text)]),
    '',
    total > 0 ? ui.command('etrace docs read PAGE HEADING') : ui.command('etrace docs list', 'Try fewer words, or'),
  ],
})
