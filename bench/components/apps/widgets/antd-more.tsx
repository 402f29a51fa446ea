import { Badge, Calendar, Collapse, Menu, Pagination, Segmented, Select, Steps, Tag, Transfer, Tree } from 'antd'
import { createRoot } from 'react-dom/client'
import { root } from '../api'

const items = (...labels: string[]) => labels.map((label) => ({ key: label, label, title: label, value: label }))

createRoot(root).render(
  <div style={{ width: 900, display: 'grid', gap: 8 }}>
    <Menu mode="horizontal" items={items('Dashboard', 'Orders', 'Customers')} />
    <Steps current={1} onChange={() => undefined} items={['Account', 'Address', 'Done'].map((title) => ({ title }))} />
    <div>
      {['urgent', 'bug', 'feature request'].map((name) => (
        <Tag key={name} closable>
          {name}
        </Tag>
      ))}
      <Segmented options={['Daily', 'Weekly']} />
      <Badge count={5}>
        <span>Inbox</span>
      </Badge>
    </div>
    <div>
      <Select id="person" placeholder="Select a person" options={items('Jack', 'Lucy')} style={{ width: 200 }} />
      <Select
        id="fruit"
        mode="multiple"
        defaultValue={['Apple', 'Pear']}
        options={items('Apple', 'Pear', 'Plum')}
        style={{ width: 300 }}
      />
    </div>
    <Tree checkable defaultExpandAll treeData={[{ key: 'src', title: 'src', children: items('main.go', 'util.go') }]} />
    <Collapse items={items('Shipping details', 'Billing details')} />
    <Transfer
      dataSource={items('Read', 'Write', 'Deploy')}
      targetKeys={['Deploy']}
      titles={['Available', 'Granted']}
      showSearch
      render={({ title }) => title}
    />
    <Pagination total={200} defaultCurrent={3} showQuickJumper />
    <div style={{ width: 320 }}>
      <Calendar fullscreen={false} />
    </div>
  </div>,
)
