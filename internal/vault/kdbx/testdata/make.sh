#!/bin/sh
# Has KeePassXC make the databases in this folder. Their password is "master". The committed ones are from version 2.7.4.
set -eu
cd "$(dirname "$0")"
rm -f keepassxc3.kdbx keepassxc4.kdbx key.keyx
# Custom data and an entry that is left out of reports need KDBX 4.1.
sed 's|<!-- KDBX 4 -->|<QualityCheck>False</QualityCheck><CustomData><Item><Key>plug-in</Key><Value>on</Value></Item></CustomData>|' source.xml >source4.xml
for version in 3 4; do
	file=keepassxc$version.kdbx source=source.xml
	[ $version = 3 ] || source=source4.xml
	printf 'master\nmaster\n' | keepassxc-cli import -q -p --set-key-file key.keyx "$source" $file
	printf 'master\nold\n' | keepassxc-cli edit -q -k key.keyx -p $file Shop
	printf 'master\nwiki\n' | keepassxc-cli edit -q -k key.keyx -p $file Work/Wiki
	printf 'master\n' | keepassxc-cli attachment-import -q -k key.keyx $file Shop receipt.xml source.xml
	printf 'master\n' | keepassxc-cli attachment-import -q -k key.keyx $file Work/Wiki key.keyx key.keyx
done
rm source4.xml
