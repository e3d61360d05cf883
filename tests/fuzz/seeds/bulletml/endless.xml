<bulletml type="horizontal"><action label="top"><actionRef label="turn"><param>0</param></actionRef></action>
<action label="turn"><fire><direction type="absolute">$1</direction><speed><![CDATA[1e0]]></speed><bullet/></fire>
<wait>&#50;</wait><actionRef label="turn"><param>$1+13</param></actionRef></action></bulletml>
