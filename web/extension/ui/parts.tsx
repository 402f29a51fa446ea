// What both pages are made of.

import type { ComponentChildren } from 'preact'
import type { Tone } from './words'

const shapes = {
  good: 'M4.5 10.5l3.5 3.5 7.5-8',
  warn: 'M10 4.5v7M10 15.4v.1',
  bad: 'M5.5 5.5l9 9M14.5 5.5l-9 9',
  plain: 'M10 9v6.5M10 4.9v.1',
  options: 'M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 1 0 .01 0M8 12a2 2 0 1 0 .01 0',
}

export function Icon({ shape }: { shape: keyof typeof shapes }) {
  return (
    <svg viewBox="0 0 20 20" aria-hidden="true">
      <path d={shapes[shape]} />
    </svg>
  )
}

export function Header({ children }: { children?: ComponentChildren }) {
  return (
    <header>
      <img src="icons/icon.svg" alt="" />
      <b>surefoot</b>
      {children}
    </header>
  )
}

export function Notice({ tone, title, children }: { tone: Tone; title: string; children?: ComponentChildren }) {
  return (
    <section class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <span class="disc">
        <Icon shape={tone} />
      </span>
      <div>
        <h2>{title}</h2>
        {children}
      </div>
    </section>
  )
}

/** Shows what stands between backticks in a message as code. */
export function Message({ text }: { text: string }) {
  return <p>{text.split('`').map((part, i) => (i % 2 ? <code key={part}>{part}</code> : part))}</p>
}
