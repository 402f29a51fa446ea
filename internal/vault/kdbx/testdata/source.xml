<KeePassFile>
<Meta>
	<DatabaseName>Ada's &amp; Bob's</DatabaseName>
	<RecycleBinEnabled>True</RecycleBinEnabled>
	<RecycleBinUUID>IAAAAAAAAAAAAAAAAAAAAA==</RecycleBinUUID>
	<HistoryMaxItems>10</HistoryMaxItems>
	<CustomIcons><Icon><UUID>MAAAAAAAAAAAAAAAAAAAAA==</UUID><Data>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==</Data></Icon></CustomIcons>
</Meta>
<Root><Group><UUID>EAAAAAAAAAAAAAAAAAAAAA==</UUID><Name>Root</Name>
	<Entry><UUID>AQAAAAAAAAAAAAAAAAAAAA==</UUID><CustomIconUUID>MAAAAAAAAAAAAAAAAAAAAA==</CustomIconUUID><Tags>shops,weekly</Tags>
		<String><Key>Title</Key><Value>Shop</Value></String>
		<String><Key>URL</Key><Value>https://shop.example/login</Value></String>
		<String><Key>UserName</Key><Value>ada@example.com</Value></String>
		<String><Key>Password</Key><Value>older</Value></String>
		<String><Key>Notes</Key><Value> two &lt;lines&gt;
of “text” 🔑 </Value></String>
		<String><Key>PIN</Key><Value ProtectInMemory="True">1234</Value></String>
		<String><Key>otp</Key><Value ProtectInMemory="True">otpauth://totp/Shop?secret=JBSWY3DPEHPK3PXP</Value></String>
		<AutoType><Enabled>True</Enabled><Association><Window>Shop*</Window><KeystrokeSequence>{PASSWORD}</KeystrokeSequence></Association></AutoType>
	</Entry>
	<Group><UUID>EQAAAAAAAAAAAAAAAAAAAA==</UUID><Name>Work</Name><Notes>A group's note</Notes>
		<Entry><UUID>AgAAAAAAAAAAAAAAAAAAAA==</UUID><Tags>work</Tags>
			<String><Key>Title</Key><Value>Wiki</Value></String>
			<String><Key>URL</Key><Value>https://wiki.example</Value></String>
			<String><Key>KP2A_URL</Key><Value>https://docs.example</Value></String>
			<String><Key>UserName</Key><Value>ada</Value></String>
			<String><Key>Password</Key><Value>wiki-older</Value></String>
			<String><Key>Recovery code</Key><Value ProtectInMemory="True">abcd-efgh</Value></String>
			<!-- KDBX 4 -->
		</Entry>
	</Group>
	<Group><UUID>IAAAAAAAAAAAAAAAAAAAAA==</UUID><Name>Renamed bin</Name>
		<Entry><UUID>AwAAAAAAAAAAAAAAAAAAAA==</UUID>
			<String><Key>Title</Key><Value>Gone</Value></String>
			<String><Key>URL</Key><Value>https://gone.example</Value></String>
			<String><Key>UserName</Key><Value>ada</Value></String>
			<String><Key>Password</Key><Value>gone</Value></String>
		</Entry>
	</Group>
</Group>
<DeletedObjects><DeletedObject><UUID>BAAAAAAAAAAAAAAAAAAAAA==</UUID><DeletionTime>2020-01-01T00:00:00Z</DeletionTime></DeletedObject></DeletedObjects>
</Root>
</KeePassFile>
