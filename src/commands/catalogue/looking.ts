import type { Section } from '../declaration.ts'

export const looking: Section = {
  title: 'Looking back',
  topics: {},
  commands: {},
}
