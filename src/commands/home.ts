import * as z from 'zod'
import { action } from './declaration.ts'

export default action({
  summary: 'The home screen',
  input: z.strictObject({}),
  examples: [],
  writes: false,
  run: (context) => ({ config: context.configPath ?? null }),
  view: ({ config }, ui) => ui.header('etrace', config),
})
