import * as z from 'zod'
import { careText, helpFor } from '../features/care/text.ts'
import { LANGUAGES } from '../journal/settings.ts'
import type { Context } from '../services/context.ts'
import { careView } from '../views/care.ts'
import { action } from './declaration.ts'

/** Someone who asks for this gets it, with no journal or with settings that cannot be read. */
function settingsOf(context: Context) {
  try {
    return context.settings
  } catch (error) {
    if (context.configPath && error instanceof Error) context.warn(`the settings were not read: ${error.message}`)
    const { TZ, LC_ALL, LANG } = context.env
    const timezone = TZ ?? new Intl.DateTimeFormat().resolvedOptions().timeZone
    return { care: { enabled: true }, timezone, language: /^zh/.test(LC_ALL || LANG || '') ? 'zh' : 'en' } as const
  }
}

export default action({
  summary: 'Where to turn in a crisis. It works offline, and tells no one',
  access: 'shell',
  writes: false,
  input: z.strictObject({ language: z.enum(LANGUAGES).optional().describe("By default the journal's") }),
  examples: ['care'],
  run(context, { language }) {
    const settings = settingsOf(context)
    return { care: careText(settings, language), ...helpFor(settings) }
  },
  view: ({ care }, ui) => careView(care, ui),
})
