import type { Section } from '../declaration.ts'

export const models: Section = {
  title: 'Mood and growth',
  topics: {},
  commands: {},
}
