<?xml version="1.0"?>
<!-- Warden, phase 3: the rose. Whorls of slender petals curl left and right by turns, and cross. Small amber petals
     fill the heart, and thorns are aimed. -->
<bulletml>
  <action label="top_whorls">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="whorl"><param>0</param><param>1</param></actionRef>
        <actionRef label="whorl"><param>15</param><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <!-- $1 is where the first petal starts, and $2 the way that they curl. -->
  <action label="whorl">
    <fire>
      <direction type="absolute">$1</direction><speed>1</speed><bulletRef label="stem"><param>$2</param></bulletRef>
    </fire>
    <repeat>
      <times>8+4*$rank</times>
      <action>
        <actionRef label="edge"><param>-2</param><param>0.2</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>1.5</param><param>0.18</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>4.5</param><param>0.14</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>6</param><param>0.1</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>6</param><param>-0.1</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>4.5</param><param>-0.14</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>1.5</param><param>-0.18</param><param>$2</param></actionRef>
        <actionRef label="edge"><param>-2</param><param>-0.2</param><param>$2</param></actionRef>
        <fire>
          <direction type="sequence">360/(8+4*$rank)-20</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="stem"><param>$2</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>180-80*$rank</wait>
  </action>

  <action label="edge">
    <repeat>
      <times>5+4*$rank</times>
      <action>
        <fire>
          <direction type="sequence">$1/(5+4*$rank)</direction>
          <speed type="sequence">$2/(5+4*$rank)</speed>
          <bulletRef label="stem"><param>$3</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <action label="top_heart">
    <wait>70</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="sequence">17</direction><speed>1</speed><bulletRef label="sepal"/></fire>
        <repeat>
          <times>12</times>
          <action>
            <actionRef label="petal"><param>14+8*$rank</param><param>0.13</param></actionRef>
            <fire>
              <direction type="sequence">16-8*$rank</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="sepal"/>
            </fire>
          </action>
        </repeat>
        <wait>360-200*$rank</wait>
      </action>
    </repeat>
  </action>

  <!-- Half an oval, $1 degrees wide, whose tip is faster than its ends by $2. -->
  <action label="petal">
    <actionRef label="stitches"><param>$1*0.103</param><param>$2*0.518</param></actionRef>
    <actionRef label="stitches"><param>$1*0.178</param><param>$2*0.356</param></actionRef>
    <actionRef label="stitches"><param>$1*0.219</param><param>$2*0.126</param></actionRef>
    <actionRef label="stitches"><param>$1*0.219</param><param>$2*-0.126</param></actionRef>
    <actionRef label="stitches"><param>$1*0.178</param><param>$2*-0.356</param></actionRef>
    <actionRef label="stitches"><param>$1*0.103</param><param>$2*-0.518</param></actionRef>
  </action>

  <!-- A stretch of the outline, which turns by $1 degrees and gains $2 in speed. -->
  <action label="stitches">
    <repeat>
      <times>2</times>
      <action>
        <fire>
          <direction type="sequence">$1/2</direction><speed type="sequence">$2/2</speed><bulletRef label="sepal"/>
        </fire>
      </action>
    </repeat>
  </action>

  <action label="top_thorns">
    <wait>30</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.9</speed><bulletRef label="orb"/></fire>
        <repeat>
          <times>1+4*$rank</times>
          <action>
            <fire>
              <direction type="sequence">0</direction><speed type="sequence">0.14</speed><bulletRef label="orb"/>
            </fire>
          </action>
        </repeat>
        <wait>150-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="stem" look="pellet magenta 0.52" life="540">
    <action>
      <changeDirection><direction type="relative">38*$1</direction><term>260</term></changeDirection>
    </action>
  </bullet>

  <bullet label="sepal" look="rice amber 0.42" life="560"/>
  <bullet label="orb" look="orb violet 1.2" life="330"/>
</bulletml>
