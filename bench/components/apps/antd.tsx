import 'antd/dist/reset.css'
import { App, Button, Card, Checkbox, Flex, Form, Input, Select, Typography } from 'antd'
import { type MouseEvent, useState, useSyncExternalStore } from 'react'
import { createRoot } from 'react-dom/client'
import { defaultMethod, type Method, methods, offersText, requestReset, root } from './api'

function onRouteChange(notify: () => void) {
  addEventListener('popstate', notify)
  return () => removeEventListener('popstate', notify)
}

function RouterLink({ to, children }: { to: string; children: string }) {
  function navigate(event: MouseEvent) {
    event.preventDefault()
    history.pushState(null, '', to)
    dispatchEvent(new PopStateEvent('popstate'))
  }
  return (
    <Typography.Link href={to} onClick={navigate}>
      {children}
    </Typography.Link>
  )
}

function SignIn() {
  return (
    <Card title="Sign in">
      <Form name="login" initialValues={{ remember: true }}>
        <Form.Item name="username" rules={[{ required: true }]}>
          <Input placeholder="Username" />
        </Form.Item>
        <Form.Item name="password" rules={[{ required: true }]}>
          <Input.Password placeholder="Password" />
        </Form.Item>
        <Form.Item>
          <Flex justify="space-between" align="center">
            <Form.Item name="remember" valuePropName="checked" noStyle>
              <Checkbox>Remember me</Checkbox>
            </Form.Item>
            <RouterLink to="/account/recover">Forgot password?</RouterLink>
          </Flex>
        </Form.Item>
        <Button block type="primary" htmlType="submit">
          Log in
        </Button>
      </Form>
    </Card>
  )
}

function ForgotPassword() {
  const { message } = App.useApp()
  const [loading, setLoading] = useState(false)

  async function submit(values: { email: string; method?: Method }) {
    setLoading(true)
    const answer = await requestReset(values.email, values.method ?? defaultMethod)
    setLoading(false)
    message.open({ type: answer.ok ? 'success' : 'error', content: answer.message })
  }

  return (
    <Card title="Reset your password" extra={<RouterLink to="/">Back to sign in</RouterLink>}>
      <Form name="recover" layout="vertical" initialValues={{ method: defaultMethod }} onFinish={submit}>
        <Form.Item name="email" label="E-mail" hasFeedback rules={[{ required: true }, { type: 'email' }]}>
          <Input allowClear />
        </Form.Item>
        {offersText && (
          <Form.Item name="method" label="Send by">
            <Select options={methods} />
          </Form.Item>
        )}
        <Button block type="primary" htmlType="submit" loading={loading}>
          Submit
        </Button>
      </Form>
    </Card>
  )
}

function Routes() {
  const path = useSyncExternalStore(onRouteChange, () => location.pathname)
  return path === '/account/recover' ? <ForgotPassword /> : <SignIn />
}

createRoot(root).render(
  <App style={{ maxWidth: 400, margin: '64px auto' }}>
    <Routes />
  </App>,
)
