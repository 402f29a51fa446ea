// The small pieces that every view is made of.
import type { ComponentChildren } from 'preact'
import { useEffect, useId } from 'preact/hooks'
import { isMissing } from '../api/request'
import type { Loaded } from './hooks'
import { Icon, type IconName } from './icon'
import { ago, healthTone, sentence, type Tone } from './words'

interface Parent {
  children?: ComponentChildren
}

export function Head({ title, about, children }: Parent & { title: string; about?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · surefoot`
  }, [title])
  return (
    <div class="head">
      <div>
        <h1>{title}</h1>
        {about && <p class="about">{about}</p>}
      </div>
      <div class="row">{children}</div>
    </div>
  )
}

export function Card({ title, tools, children }: Parent & { title: string; tools?: ComponentChildren }) {
  const id = useId()
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-head">
        <h2 id={id}>{title}</h2>
        {tools && <div class="row">{tools}</div>}
      </div>
      {children}
    </section>
  )
}

interface ButtonProps extends Parent {
  icon?: IconName
  look?: 'primary' | 'danger' | 'quiet'
  /** label names a button that has only an icon. */
  label?: string
  submit?: boolean
  disabled?: boolean
  onClick?: () => void
}

export const Button = ({ icon, look, label, submit, children, ...rest }: ButtonProps) => (
  <button type={submit ? 'submit' : 'button'} class={`button ${look ?? ''}`} aria-label={label} title={label} {...rest}>
    {icon && <Icon name={icon} />}
    {children}
  </button>
)

export const Tag = ({ tone = 'plain', children }: Parent & { tone?: Tone }) => (
  <span class={`tag ${tone}`}>{children}</span>
)

export const Notice = ({ tone, children }: Parent & { tone: Tone }) => (
  <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
    <Icon name={tone === 'good' ? 'check' : 'alert'} />
    <div>{children}</div>
  </div>
)

export const Failure = ({ error, retry }: { error?: Error; retry?: () => void }) =>
  error ? (
    <Notice tone="bad">
      <div class="row between">
        {sentence(error.message)}
        {retry && <Button onClick={retry}>Try again</Button>}
      </div>
    </Notice>
  ) : null

/** Pending stands in for what has not been loaded, and tells of a reload that failed. */
export function Pending({ of }: { of: Omit<Loaded<unknown>, 'set'> }) {
  if (of.error) return <Failure error={of.error} retry={isMissing(of.error) ? undefined : of.reload} />
  return of.data ? null : <p class="loading">Loading…</p>
}

export const Empty = ({ title, children }: Parent & { title: string }) => (
  <div class="empty">
    <strong>{title}</strong>
    {children}
  </div>
)

export const Field = ({ label, hint, children }: Parent & { label: string; hint?: string }) => (
  <div class="field">
    {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
    <label>
      <span>{label}</span>
      {children}
    </label>
    {hint && <small>{hint}</small>}
  </div>
)

export const Health = ({ score }: { score: number }) => (
  <span class={`health ${healthTone(score)}`}>
    <span class="bar">
      <span style={{ width: `${Math.max(score, 4)}%` }} />
    </span>
    {score}
  </span>
)

export const When = ({ time }: { time?: string }) =>
  time ? (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {ago(time)}
    </time>
  ) : (
    <>never</>
  )

interface ChoiceProps<T> {
  label: string
  options: [T, ComponentChildren][]
  value: T
  onChange: (value: T) => void
}

/** A Choice is a row of radio buttons, so the arrow keys move within it. */
export function Choice<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId()
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={String(option)}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  )
}

/** Facts lists the pairs that have a value. */
export const Facts = ({ of }: { of: [string, ComponentChildren][] }) => (
  <dl class="facts">
    {of
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
)

/** A Table leaves the columns that start with "~" out of a narrow window, where their cells have the class "wide". */
export const Table = ({ columns, children }: Parent & { columns: string[] }) => (
  <table>
    <thead>
      <tr>
        {columns.map((name) => (
          <th key={name} scope="col" class={name.startsWith('~') ? 'wide' : ''}>
            {name.replace('~', '')}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
)
