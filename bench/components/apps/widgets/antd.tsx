import { Button, Descriptions, Form, Input, InputNumber, Radio, Select, Statistic, Table, Tabs, Tag } from 'antd'
import { createRoot } from 'react-dom/client'
import { root } from '../api'

const invoices = [7, 17, 70, 71, 72, 73, 74].map((number, i) => ({
  key: number,
  invoice: `Invoice ${number}`,
  customer: ['John Brown', 'Jim Green', 'Joe Black'][i % 3],
  status: ['Paid', 'Overdue', 'Draft'][i % 3],
}))

const columns = [
  { title: 'Invoice', dataIndex: 'invoice' },
  { title: 'Customer', dataIndex: 'customer', sorter: true },
  {
    title: 'Status',
    dataIndex: 'status',
    filters: [{ text: 'Paid', value: 'Paid' }],
    render: (status: string) => <Tag>{status}</Tag>,
  },
  { title: 'Action', render: () => <Button type="link">Archive</Button> },
]

const options = (...labels: string[]) => labels.map((value) => ({ value }))

createRoot(root).render(
  <div style={{ width: 900 }}>
    <Tabs type="editable-card" items={['Invoices', 'Quotes', 'Reports'].map((key) => ({ key, label: key }))} />
    <Statistic title="Active users" value={1128} />
    <Descriptions items={[{ label: 'Account manager', children: 'Zhou Maomao' }]} />
    <Form layout="inline" initialValues={{ currency: 'Euro', quantity: 3 }}>
      <Form.Item name="search">
        <Input placeholder="Search invoices" />
      </Form.Item>
      <Form.Item name="currency" label="Currency">
        <Select options={options('Euro', 'Dollar')} />
      </Form.Item>
      <Form.Item name="quantity" label="Quantity">
        <InputNumber />
      </Form.Item>
      <Form.Item name="period" label="Period">
        <Radio.Group options={['Monthly', 'Yearly']} />
      </Form.Item>
      <Button htmlType="submit">Apply</Button>
    </Form>
    <Table rowSelection={{}} size="small" columns={columns} dataSource={invoices} pagination={{ pageSize: 3 }} />
  </div>,
)
