<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" name="sheet" tilewidth="16" tileheight="16" spacing="1" margin="1" tilecount="4" columns="2">
 <image source="sheet.png" trans="ff00ff" width="35" height="35"/>
 <tile id="0">
  <objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup>
 </tile>
 <tile id="1" class="moss">
  <properties>
   <property name="health" type="int" value="3"/>
   <property name="slippery" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="coin">
  <objectgroup><object id="1" x="4" y="4" width="8" height="8"><ellipse/></object></objectgroup>
 </tile>
</tileset>
