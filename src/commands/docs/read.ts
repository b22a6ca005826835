import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { readSection } from '../../features/manual/sections.ts'
import { readPage } from '../../services/manual.ts'
import { markdownView } from '../../views/markdown.ts'
import { action } from '../declaration.ts'

export default action({
  summary: 'Read a page of the manual, or one section of it',
  access: 'agent',
  fieldAccess: { raw: 'shell' },
  writes: false,
  input: z.strictObject({
    page: Text.describe('A page that "docs list" names'),
    heading: Text.optional().describe('A heading, or a part of one'),
    raw: z.boolean().optional().describe('Print only the Markdown'),
  }),
  positionals: ['page', 'heading'],
  freeText: 'heading',
  examples: ['docs read privacy', 'docs read agents errors --raw'],
  run(context, input) {
    const page = readPage(context, input.page)
    return {
      page: page.name,
      ...(input.heading ? readSection(page, input.heading) : { heading: null, text: page.text }),
    }
  },
  raw: ({ text }, { raw }) => (raw ? text : undefined),
  view: ({ text }, ui) => markdownView(text, ui),
})
