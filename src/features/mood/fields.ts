import { spelled, Text } from '../../core/fields.ts'
import { WORD_LIMIT } from './emotions.ts'
import { parseSlot, SLOT_NAMES } from './slots.ts'

export const Slot = spelled(parseSlot, `a time as HH:MM, or one of ${SLOT_NAMES.join(', ')}`)

export const Word = Text.max(WORD_LIMIT)
