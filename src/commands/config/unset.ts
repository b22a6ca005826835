import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { saveSetting } from '../../services/change-setting.ts'
import { action } from '../declaration.ts'

export default action({
  summary: 'Take a setting out of its file',
  access: 'owner',
  input: z.strictObject({ key: Text.describe('Such as day_starts_at, or tasks.daily') }),
  positionals: ['key'],
  examples: ['config unset language'],
  writes: true,
  run: saveSetting,
  view: ({ key, file, changed }, ui) => [
    ui.done(`${key} ${changed ? 'is taken out' : 'was not set'}`),
    ui.remark(ui.path(file)),
  ],
})
