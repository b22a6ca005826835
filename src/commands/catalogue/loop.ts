import type { Section } from '../declaration.ts'

export const loop: Section = {
  title: 'The feedback loop',
  topics: {},
  commands: {},
}
