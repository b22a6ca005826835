import { Text } from '../../core/fields.ts'

/** People copy an id out of the note with its brackets, or type it in lower case. */
export const normalId = (typed: string): string =>
  typed
    .trim()
    .replace(/^[[【]|[\]】]$/g, '')
    .replace(/^[a-z]-/, (kind) => kind.toUpperCase())

export const QuestionId = Text.overwrite(normalId).describe('The question, such as Q-20260302-1')
