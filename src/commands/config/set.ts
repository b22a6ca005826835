import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { saveSetting } from '../../services/change-setting.ts'
import { action } from '../declaration.ts'

export default action({
  summary: "Change one setting, keeping the file's comments",
  access: 'owner',
  input: z.strictObject({
    key: Text.describe('Such as timezone, or tasks.daily'),
    value: Text.describe('Text, a number, true, false, or a list as TOML writes it'),
    local: z.boolean().optional().describe('For this machine alone, in trace.local.toml'),
  }),
  positionals: ['key', 'value'],
  examples: ['config set day_starts_at 04:00', 'config set tasks.g false'],
  writes: true,
  run: saveSetting,
  view: ({ key, value, file }, ui) => [ui.done(`${key} = ${JSON.stringify(value)}`), ui.remark(ui.path(file))],
})
