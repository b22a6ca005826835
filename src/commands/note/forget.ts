import * as z from 'zod'
import { DateArgument, Text } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import type { Context } from '../../services/context.ts'
import type { Remains } from '../../services/forget/remains.ts'
import type { ForgetResult } from '../../services/forget/run.ts'
import type { Ui } from '../../terminal/ui.ts'
import { action } from '../declaration.ts'

const ITEMS_SHOWN = 6
const NAMES: Record<Remains['where'], string> = {
  git: "git's history, in",
  mail: 'mail:',
  notion: 'Notion, until the next push of',
  notes: 'your notes of',
  files: 'these files:',
}

const Input = z.strictObject({
  text: Text.max(5000).describe('The passage; letter case, punctuation and line breaks make no difference'),
  date: DateArgument.optional().describe('Leave what you wrote on other days as it is'),
  yes: z.boolean().optional().describe('Erase it, for good; without this, only show where it is'),
})

const forget = async (context: Context, input: z.infer<typeof Input>) =>
  (await import('../../services/forget/run.ts')).forget(context, input)

const placesView = ({ places }: ForgetResult, ui: Ui) =>
  places.map(({ path, count }) => ui.bullet(count > 1 ? `${path} ${ui.dim(`(${count})`)}` : path))

function remainsView({ where, items, steps }: Remains, ui: Ui) {
  const shown = items.slice(0, ITEMS_SHOWN).map((item) => (where === 'git' ? item.slice(0, 10) : item))
  const more = items.length > ITEMS_SHOWN ? ` and ${items.length - ITEMS_SHOWN} more` : ''
  return [
    '',
    ui.text(`It stays in ${NAMES[where]} ${shown.join(', ')}${more}`),
    steps.map((step, at) => ui.hang(`  ${at + 1}. `, step)),
  ]
}

export default action({
  summary: 'Erase a passage for good, from the note and every copy of it',
  access: 'owner',
  audience: 'owner',
  input: Input,
  positionals: ['text'],
  freeText: 'text',
  examples: ['note forget "what I said about Sam"', 'note forget "what I said about Sam" --date yesterday --yes'],
  writes: true,
  async ask(given, terminal, context) {
    const input = Input.safeParse(given).data
    if (!input || input.yes !== undefined || !terminal.interactive || context.dryRun) return {}
    const found = await forget(context.fork(), input)
    if (found.places.length === 0) return {}
    terminal.say(terminal.ui.render(placesView(found, terminal.ui)).trimEnd())
    const answer = await terminal.ask(
      `Erase it from ${counted(found.places.length, 'file')}? This cannot be undone. [y/N]`,
    )
    return { yes: /^y(?:es)?$/i.test(answer.trim()) }
  },
  run: forget,
  view(result, ui) {
    const { erased, places, still_in } = result
    const files = counted(places.length, 'file')
    return [
      places.length === 0
        ? ui.text('No file in the folder holds it.')
        : erased
          ? ui.done(`Erased from ${files}`)
          : ui.text(`It is in ${files}. Nothing was changed; --yes erases it.`),
      placesView(result, ui),
      still_in.map((remains) => remainsView(remains, ui)),
    ]
  },
})
