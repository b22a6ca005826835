import * as z from 'zod'
import { titleOf, wordCount } from '../../features/manual/sections.ts'
import { allPages } from '../../services/manual.ts'
import { action } from '../declaration.ts'

export default action({
  summary: 'List the pages of the manual',
  access: 'agent',
  writes: false,
  input: z.strictObject({}),
  examples: ['docs list'],
  run: (context) => ({
    pages: allPages(context).map((page) => ({ page: page.name, title: titleOf(page), words: wordCount(page.text) })),
  }),
  view: ({ pages }, ui) => [
    ui.header('The manual', `${pages.length} pages`),
    '',
    ui.fields(pages.map(({ page, title }) => [page, title])),
    '',
    ui.command('etrace docs read PAGE'),
  ],
})
