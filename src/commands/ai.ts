import * as z from 'zod'
import { describeAi, settingsView } from '../views/ai.ts'
import { action } from './declaration.ts'

export default action({
  summary: 'Show the AI service that "run" uses',
  access: 'shell',
  writes: false,
  input: z.strictObject({}),
  examples: ['ai'],
  run: ({ settings, env }) => describeAi(settings.ai, env, settings.file),
  view: settingsView,
})
